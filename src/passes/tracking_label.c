/* Under tracking by label, Argo CD writes that label on each resource, and prunes all else that has
 * it. */
#include "passes/passes.h"

void check_tracking_label(struct plan *plan, struct step *step)
{
	const struct drift *drift = step->resource->drift;

	if (!step_is_tracked(step))
		return;
	if (rules_choice(step->rules, RULE_COPIES_LABELS) == ANSWER_YES)
		PLAN_REPORT(plan, FINDING_COPIED_LABEL, step, .harm = HARM_POSSIBLE,
			    .text = "its operator copies its labels to objects that have no owner, "
				    "such as claims, so under tracking by label a sync can prune "
				    "those");
	for (size_t i = 0; drift && i < drift->selected.len; i++) {
		if (rules_name_tracking_label(plan->options.config, step->rules,
					      drift->selected.items[i].key)) {
			PLAN_REPORT(plan, FINDING_TRACKING_SELECTOR, step, .harm = HARM_POSSIBLE,
				    .detail = drift->selected.items[i].value, .is_shared = true,
				    .text = "it selects by the tracking label, so under tracking "
					    "by label it selects nothing unless the Application is "
					    "named \"{detail}\"");
			return;
		}
	}
}
