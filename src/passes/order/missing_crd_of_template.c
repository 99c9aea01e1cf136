/* An operator makes a CRD from a template object, which takes it a moment. */
#include "passes/passes.h"

void missing_crd_of_template(struct plan *plan)
{
	ALL_STEPS(step, plan) {
		const struct step *template =
			step_is_custom(step) ? plan_definition_of(plan, step) : NULL;

		if (!template || step_is(template, KIND_CRD) || step_precedes(template, step))
			continue;

		struct sync_position to = { template->place.at.phase, template->place.at.wave + 1 };
		struct fault fault = { FINDING_MISSING_CRD, step, .other = template };

		fault.corrected =
			plan_say(plan, "it moves to wave %lld, after %s/%s has defined its kind",
				 to.wave, STEP_ARG(template));
		plan_move(plan, fault, to);
	}
}
