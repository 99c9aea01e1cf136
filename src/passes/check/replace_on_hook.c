/* Argo CD deletes a hook before it creates it, so there is nothing to replace. */
#include "passes/passes.h"

void replace_on_hook(struct plan *plan, const struct step *step)
{
	if (step_is_applied_hook(step) && step_has_sync_option(step, "Replace=true"))
		PLAN_REPORT(plan, FINDING_REPLACE_ON_HOOK, step,
			    .text = "Replace=true races with the deletion of a hook, which can "
				    "hang the sync");
}
