/* Helm deletes a hook and creates it again. A tracked resource is updated, which can be refused. */
#include "passes/passes.h"

static bool may_be_irreplaceable(const struct step *secret)
{
	if (secret->resource->is_kept) /* Helm never deletes it. */
		return true;
	return !chart_has_event(secret, ON_UPGRADE); /* Helm writes it once. */
}

static bool can_be_made_anew(const struct step *step)
{
	if (step_is(step, KIND_SECRET) && may_be_irreplaceable(step))
		return false;
	return step->resource->is_immutable || step->resource->row->is_recreatable;
}

void immutable_field(struct plan *plan, const struct step *step)
{
	struct fault fault = {
		FINDING_IMMUTABLE_FIELD, step,
		.corrected = "it gets Force=true, so a change to a fixed field creates it anew"
	};

	if (step_is_former_hook(step) && can_be_made_anew(step) && !step->resource->is_oversized &&
	    step_can_take_force(step))
		PLAN_EDIT(plan, fault, RECREATE_ON_REFUSAL);
}
