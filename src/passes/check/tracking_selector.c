/* Under tracking by label, Argo CD overwrites that label with the Application's name. */
#include "passes/passes.h"

void tracking_selector(struct plan *plan, const struct step *step)
{
	enum tracking tracking = config_tracking(plan->options.config);
	const char *app = plan_app(plan)->name;

	if (!step_is_tracked(step) || !step->resource->drift || tracking == TRACKING_BY_ANNOTATION)
		return;
	VEC_EACH(label, &step->resource->drift->selected) {
		if (!rules_name_tracking_label(plan->options.config, step->rules, label->key) ||
		    same_text(label->value, app))
			continue;
		PLAN_REPORT(plan, FINDING_TRACKING_SELECTOR, step,
			    .harm = app && tracking == TRACKING_BY_LABEL ? HARM_LIKELY
									 : HARM_POSSIBLE,
			    .text = plan_say(
				    plan,
				    "it selects by the tracking label, so under tracking by label "
				    "it selects nothing unless the Application is named \"%s\"",
				    label->value));
		return;
	}
}
