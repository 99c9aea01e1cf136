/* Helm deletes a hook and creates it again. An ordinary resource is updated, which can be refused.
 */
#include "passes/passes.h"

/* A Secret that Helm writes only once, or keeps, may hold what cannot be made again. */
static bool can_be_made_anew(const struct step *step)
{
	if (step_is(step, KIND_SECRET) &&
	    (step->resource->is_kept ||
	     !(keywords_read(helm_events, resource_value(step->resource, HELM_HOOK), true) &
	       ON_UPGRADE)))
		return false;
	return step->resource->is_immutable || kind_has_fixed_fields(step->resource->kind);
}

void recreate_on_refusal(struct plan *plan, struct step *step)
{
	struct fault fault = {
		FINDING_IMMUTABLE_FIELD, step,
		.corrected = "it gets Force=true, so a change to a fixed field creates it anew"
	};

	/* Force=true fails under server-side apply, which a large object cannot do without. */
	if (step->hook.role == ROLE_LASTING && step_is_tracked(step) && can_be_made_anew(step) &&
	    !step->resource->is_oversized && !step_sets_option(step, "Force=") &&
	    !step_has_option(step, ARGO_SYNC_OPTIONS, "ServerSideApply=true"))
		PLAN_EDIT(plan, fault, RECREATE_ON_REFUSAL);
}
