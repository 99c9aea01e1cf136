/*
 * Neither Helm nor Argo CD prunes a hook. Without hook2wave it is one again, and self-heal would
 * prune the tracked object before any sync could take it over.
 */
#include "passes/passes.h"

void pruned_hook(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_PRUNED_HOOK, step, .is_shared = true,
			       .corrected = "Prune=false, since it was a hook and may hold data" };
	bool holds_data = step_is(step, KIND_SECRET) || step_is(step, KIND_PERSISTENT_VOLUME_CLAIM);

	if (holds_data && step_is_former_hook(step) && !step_sets_option(step, "Prune="))
		PLAN_EDIT(plan, fault, NEVER_PRUNE);
}
