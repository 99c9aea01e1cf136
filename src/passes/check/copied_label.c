/* Under tracking by label, Argo CD prunes all that has its label, no owner and no manifest. */
#include "passes/passes.h"

void copied_label(struct plan *plan, const struct step *step)
{
	if (step_is_tracked(step) && rules_choice(step->rules, RULE_COPIES_LABELS) == ANSWER_YES)
		PLAN_REPORT(plan, FINDING_COPIED_LABEL, step, .harm = HARM_POSSIBLE,
			    .text = "its operator copies its labels to objects that have no owner, "
				    "such as claims, so under tracking by label a sync can prune "
				    "those");
}
