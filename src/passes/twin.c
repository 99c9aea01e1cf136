/* Helm applies each copy of an object in turn. Argo CD applies only the last. */
#include "passes/passes.h"

static int durability(const struct step *step)
{
	if (step->hook.role == ROLE_ORDINARY)
		return 3;
	if (!step_is_applied(step))
		return 0;
	return step->place.is_hook ? 1 : 2;
}

/* The copy whose content Helm leaves in the cluster. */
static bool outlasts(const struct step *a, const struct step *b)
{
	if (durability(a) != durability(b))
		return durability(a) > durability(b);
	if (a->hook.role == ROLE_ORDINARY)
		return a->index > b->index;
	if (sync_position_compare(a->place.at, b->place.at))
		return step_precedes(b, a);
	return a->resource->digest > b->resource->digest;
}

static void merge(struct plan *plan, struct step *kept, const step_list *copies)
{
	const struct step *earliest = kept;

	VEC_EACH(copy, copies) {
		if (step_is_applied(*copy) && step_precedes(*copy, earliest))
			earliest = *copy;
		if (*copy != kept)
			plan_merge(plan,
				   (struct fault){
					   FINDING_TWIN, *copy,
					   .corrected = "this copy is dropped, since Argo CD "
							"applies only one of an object's copies" },
				   kept);
	}
	if (earliest != kept)
		plan_move(plan,
			  (struct fault){
				  FINDING_TWIN, kept,
				  .corrected =
					  "it takes the place of its hook twin, in wave {number}" },
			  earliest->place.at);
}

static void settle(struct plan *plan, const step_list *copies, const char *if_unmerged)
{
	struct step *kept = copies->items[0];
	bool any_hook = false, mergeable = true;

	VEC_EACH(copy, copies) {
		if (step_disables(*copy, FINDING_TWIN))
			return;
		any_hook |= (*copy)->hook.role != ROLE_ORDINARY;
		mergeable &= plan_can_merge(plan, *copy);
		kept = outlasts(*copy, kept) ? *copy : kept;
	}
	if (!step_is_applied(kept))
		return;

	bool are_twins = any_hook && !kept->resource->is_task;

	if (are_twins && mergeable)
		merge(plan, kept, copies);
	else
		PLAN_REPORT(plan, are_twins ? FINDING_TWIN : FINDING_DUPLICATE, copies->items[0],
			    .text = if_unmerged);
}

static bool has_identity(const struct step *step)
{
	return !step_is_dropped(step) && *step_name(step) &&
	       (!step->resource->has_generated_name || step_new_name(step));
}

static void settle_all(struct plan *plan, const char *if_unmerged)
{
	uint32_t *previous = mem_alloc(plan->steps.len, sizeof(*previous));
	bool *is_last = mem_alloc(plan->steps.len, sizeof(*is_last));
	struct table last = { 0 };
	step_list copies = { 0 };

	VEC_EACH(step, &plan->steps) {
		if (!has_identity(*step))
			continue;

		uint32_t *slot = table_slot(&last, step_identity(*step, step_name(*step)));

		if (*slot != TABLE_NONE)
			is_last[*slot] = false;
		is_last[(*step)->index] = true;
		previous[(*step)->index] = *slot;
		*slot = (*step)->index;
	}
	VEC_EACH(step, &plan->steps) {
		uint32_t at = (*step)->index;

		copies.len = 0;
		if (!is_last[at])
			continue;
		for (; at != TABLE_NONE; at = previous[at])
			VEC_PUSH(&copies, plan->steps.items[at]);
		if (copies.len > 1)
			settle(plan, &copies, if_unmerged);
	}
	table_free(&last);
	free(copies.items);
	free(is_last);
	free(previous);
}

void merge_twins(struct plan *plan)
{
	settle_all(plan, "it is rendered more than once, and Argo CD applies only the last copy");
}

void merge_twins_or_refuse(struct plan *plan)
{
	settle_all(plan, "it is rendered more than once, and one object cannot be two resources");
}
