/* A name that changes with each render is another object each time. */
#include "passes/passes.h"

void unstable_name(struct plan *plan)
{
	VEC_EACH(unpaired, &plan->unpaired) {
		const struct step *step = unpaired->step;
		struct fault fault = { FINDING_UNSTABLE_NAME, .other = step,
				       .at = step->resource->at };

		if (unpaired->is_in_second)
			fault.text = plan_say(
				plan,
				"%s/%s is only in the second render, so the app is never in sync",
				STEP_ARG(step));
		else
			fault.text = plan_say(
				plan, "%s/%s is not in the second render, so a sync would prune it",
				STEP_ARG(step));
		if (step->place.is_hook)
			fault.harm = HARM_POSSIBLE;
		if (step_is_applied(step))
			plan_report(plan, fault);
	}
}
