/* Helm 3 keeps its hooks from a post-renderer, and says nothing of it. */
#include "passes/passes.h"

void unseen_hooks(struct plan *plan)
{
	if (plan->options.is_under_helm_3 && !plan_has_hooks(plan))
		PLAN_REPORT(plan, FINDING_UNSEEN_HOOKS,
			    .text = "Helm 3 sends a post-renderer no hooks, so any that the chart "
				    "has stay as they are");
}
