#include "plan/copies.h"

static int durability(const struct step *step)
{
	if (step->hook.role == ROLE_ORDINARY)
		return 3;
	if (!step_is_applied(step))
		return 0;
	return step->place.is_hook ? 1 : 2;
}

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

/* The survivor is NULL if `ignore` says to leave them alone. */
static struct copies describe(const step_list *all)
{
	struct copies copies = { all, all->items[0], false };

	EACH_IN(copy, all) {
		if (step_disables(copy, FINDING_TWIN))
			return (struct copies){ all, NULL, false };
		copies.are_twins |= copy->hook.role != ROLE_ORDINARY && !copy->resource->is_task;
		if (outlasts(copy, copies.survivor))
			copies.survivor = copy;
	}
	return copies;
}

static bool has_identity(const struct step *step)
{
	return !step_is_dropped(step) && *step_name(step) &&
	       (!step->resource->has_generated_name || step_new_name(step));
}

void copies_visit(struct plan *plan,
		  void (*visit)(struct plan *plan, struct copies copies, const char *harm))
{
	const struct step **previous = PLAN_BY_STEP(plan, const struct step *);
	bool *has_next = PLAN_BY_STEP(plan, bool);
	struct table *last = plan_table(plan);
	step_list *all = plan_list(plan);

	ALL_STEPS(step, plan) {
		if (!has_identity(step))
			continue;

		uint32_t *slot = table_slot(last, step_identity(step, step_name(step)));

		previous[step->index] = step_at(&plan->steps, *slot);
		if (*slot != TABLE_NONE)
			has_next[*slot] = true;
		*slot = step->index;
	}
	ALL_STEPS(step, plan) {
		if (has_next[step->index] || !previous[step->index])
			continue;
		all->len = 0;
		for (const struct step *copy = step; copy; copy = previous[copy->index])
			VEC_PUSH(all, copy);

		struct copies copies = describe(all);

		if (copies.survivor && step_is_applied(copies.survivor))
			visit(plan, copies, plan->options.engine->harm_of_copies);
	}
}
