/* Under tracking by label, Argo CD overwrites that label with the Application's name. */
#include "passes/passes.h"

void tracking_selector(struct plan *plan, const struct step *step)
{
	if (!step_is_tracked(step) || !step->resource->drift)
		return;
	VEC_EACH(label, &step->resource->drift->selected) {
		if (!rules_name_tracking_label(plan->options.config, step->rules, label->key))
			continue;
		PLAN_REPORT(plan, FINDING_TRACKING_SELECTOR, step, .harm = HARM_POSSIBLE,
			    .is_shared = true,
			    .text = plan_say(
				    plan,
				    "it selects by the tracking label, so under tracking by label "
				    "it selects nothing unless the Application is named \"%s\"",
				    label->value));
		return;
	}
}
