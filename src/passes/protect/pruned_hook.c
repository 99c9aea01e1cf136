/*
 * Neither Helm nor Argo CD prunes a hook. A tracked resource is pruned once the chart drops it, and
 * by self-heal once hook2wave is switched off, before any sync can take it over as a hook again.
 */
#include "passes/passes.h"

/* A rule can also make a tracked resource of what was deleted after use, or never applied. */
static bool stayed_in_the_cluster(const struct step *step)
{
	enum role role = step->hook.role;

	if (role == ROLE_TASK || role == ROLE_ARGO_HOOK)
		return !(step->hook.policies & ON_SUCCESS);
	return role == ROLE_LASTING;
}

/* "strip" asks for a resource like any other, so it is only kept if that saves data. */
static bool is_meant_to_be_pruned(const struct step *step)
{
	bool holds_data = step->resource->row->loss || step_is(step, KIND_SECRET) ||
			  step_is(step, KIND_STATEFUL_SET);

	return rules_hooks(step->rules) == HOOKS_STRIP && !holds_data;
}

void pruned_hook(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_PRUNED_HOOK, step, .is_shared = true,
			       .corrected = "Prune=false, since a hook is never pruned" };

	/* A Job that is named after its content relies on pruning to remove its earlier runs. */
	if (step_is_tracked(step) && stayed_in_the_cluster(step) && !step_new_name(step) &&
	    !is_meant_to_be_pruned(step) && !step_sets_option(step, "Prune="))
		PLAN_EDIT(plan, fault, NEVER_PRUNE);
}
