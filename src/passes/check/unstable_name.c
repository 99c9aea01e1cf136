/* A name that changes with each render is another object each time. */
#include "evidence/guess.h"
#include "passes/passes.h"

void unstable_name(struct plan *plan)
{
	VEC_EACH(unpaired, &plan->unstable.unpaired) {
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

/* Two renders in one minute may not show it, but the name does. */
void unstable_name_by_stamp(struct plan *plan, const struct step *step)
{
	static const struct remedy fix_it = { BY_HELP_ALONE,
					      .help = "set the name in the chart's values; check "
						      "--second-render tells if it changes" };
	struct fault fault = { FINDING_UNSTABLE_NAME, step, .remedy = fix_it };

	if (!step_is_tracked_job(step))
		return;

	enum stamp stamp = guess_stamp(str_of(step->resource->name));

	if (stamp == STAMP_OF_DATE)
		fault.harm = HARM_POSSIBLE;
	if (stamp)
		fault.text = "its name appears to hold the time of the render, so each render runs "
			     "it again and prunes the last run";
	plan_report(plan, fault);
}
