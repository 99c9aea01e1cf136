/* Helm applies each copy of an object in turn. Argo CD applies only the last. */
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"

static int durability(const struct step *step)
{
	if (step->role == ROLE_ORDINARY)
		return 3;
	if (!step_is_applied(step))
		return 0;
	return step->is_hook ? 1 : 2;
}

/* The copy whose content Helm leaves in the cluster. */
static bool outlasts(const struct step *a, const struct step *b)
{
	if (durability(a) != durability(b))
		return durability(a) > durability(b);
	if (a->role == ROLE_ORDINARY)
		return a->index > b->index;
	if (sync_position_compare(a->moment, b->moment))
		return sync_position_compare(a->moment, b->moment) > 0;
	return a->resource->digest > b->resource->digest;
}

static bool can_merge(const struct plan *plan, const struct step *copy)
{
	const struct engine *engine = plan->options.engine;

	if (engine->reach == REACH_NOTHING || rules_hooks(copy->rules) == HOOKS_KEEP)
		return false;
	if (copy->role == ROLE_ORDINARY || copy->form == OUTPUT_ORDINARY)
		return true;
	return !engine->keeps_helm_hooks &&
	       (copy->form == OUTPUT_SYNC_HOOK || copy->role == ROLE_IDLE);
}

static void merge(struct plan *plan, struct step *kept, const step_list *copies)
{
	struct sync_position earliest = kept->moment;

	VEC_EACH(each, copies) {
		struct step *copy = *each;

		if (copy == kept)
			continue;
		if (step_is_applied(copy) && sync_position_compare(copy->moment, earliest) < 0)
			earliest = copy->moment;
		kept->stands_for_hook |= copy->stands_for_hook;
		kept->events |= copy->events & DELETE_EVENTS;
		copy->form = OUTPUT_DROPPED;
		plan_report(plan,
			    (struct finding){ FINDING_TWIN, SEVERITY_NOTE, true, copy, kept,
					      .text = "this copy is dropped, since Argo CD applies "
						      "only one of an object's copies" });
	}
	if (sync_position_compare(earliest, kept->moment) < 0 && step_move(kept, earliest))
		plan_report(
			plan,
			(struct finding){
				FINDING_TWIN, SEVERITY_NOTE, true, kept, .wave = earliest.wave,
				.text = "it takes the place of its hook twin, in wave {wave}" });
}

static void settle(struct plan *plan, const step_list *copies)
{
	struct step *kept = copies->items[0];
	bool any_hook = false, mergeable = true;

	VEC_EACH(copy, copies) {
		if (step_ignores(*copy, FINDING_TWIN))
			return;
		any_hook |= (*copy)->role != ROLE_ORDINARY;
		mergeable &= can_merge(plan, *copy);
		kept = outlasts(*copy, kept) ? *copy : kept;
	}
	if (!step_is_applied(kept))
		return;

	bool are_twins = any_hook && !kept->resource->is_task;
	bool refused = plan->options.engine->orders_everything;

	if (are_twins && mergeable)
		merge(plan, kept, copies);
	else
		plan_report(plan, (struct finding){
					  are_twins ? FINDING_TWIN : FINDING_DUPLICATE,
					  refused ? SEVERITY_ERROR : SEVERITY_WARNING,
					  .step = copies->items[0],
					  .text = refused ? "it is rendered more than once, and "
							    "one object cannot be two resources"
							  : "it is rendered more than once, and "
							    "Argo CD applies only the last copy" });
}

void correct_twin(struct plan *plan)
{
	uint32_t *previous = mem_alloc(plan->steps.len, sizeof(*previous));
	bool *has_later = mem_alloc(plan->steps.len, sizeof(*has_later));
	struct table last = { 0 };
	step_list copies = { 0 };

	VEC_EACH(each, &plan->steps) {
		const struct step *step = *each;

		previous[step->index] = TABLE_NONE;
		if (step->form == OUTPUT_DROPPED || !*step->resource->name ||
		    (step->resource->has_generated_name && !step->new_name))
			continue;

		uint32_t *slot = table_slot(&last, step_identity(plan, step));

		previous[step->index] = *slot;
		if (*slot != TABLE_NONE)
			has_later[*slot] = true;
		*slot = step->index;
	}
	for (uint32_t index = 0; index < plan->steps.len; index++) {
		if (has_later[index] || previous[index] == TABLE_NONE)
			continue;
		copies.len = 0;
		for (uint32_t at = index; at != TABLE_NONE; at = previous[at])
			VEC_PUSH(&copies, plan->steps.items[at]);
		settle(plan, &copies);
	}
	table_free(&last);
	free(copies.items);
	free(has_later);
	free(previous);
}
