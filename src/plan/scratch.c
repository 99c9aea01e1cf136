#include "plan/scratch.h"

/* Has `release` called with `memory` when the pass ends. Returns `memory`. */
static void *defer(struct plan *plan, void *memory, void (*release)(void *))
{
	VEC_PUSH(&plan->deferred, (struct deferred){ memory, release });
	return memory;
}

void plan_end_pass(struct plan *plan)
{
	while (plan->deferred.len) {
		struct deferred last = plan->deferred.items[--plan->deferred.len];

		last.release(last.memory);
	}
	plan->lookups = NULL;
}

void *plan_scratch(struct plan *plan, size_t count, size_t size)
{
	return defer(plan, mem_alloc(count, size), free);
}

/* Every VEC starts with the pointer to its items. */
static void free_items(void *vector)
{
	void *items;

	memcpy(&items, vector, sizeof(items));
	free(items);
}

void *plan_vector(struct plan *plan)
{
	return defer(plan, plan_scratch(plan, 1, sizeof(step_list)), free_items);
}

step_list *plan_list(struct plan *plan)
{
	return plan_vector(plan);
}

static void free_table(void *table)
{
	table_free(table);
}

struct table *plan_table(struct plan *plan)
{
	return defer(plan, plan_scratch(plan, 1, sizeof(struct table)), free_table);
}

struct earliest *plan_index(struct plan *plan)
{
	struct earliest *index = plan_scratch(plan, 1, sizeof(*index));

	*index = (struct earliest){ &plan->steps, plan_table(plan) };
	return index;
}

struct earliest *plan_objects(struct plan *plan, step_filter wanted)
{
	struct earliest *objects = plan_index(plan);

	ALL_STEPS(step, plan)
		if (wanted(step))
			earliest_add_object(objects, step);
	return objects;
}

static void free_walk(void *walk)
{
	walk_free(walk);
}

struct walk *plan_walk(struct plan *plan)
{
	struct walk *walk = plan_scratch(plan, 1, sizeof(*walk));

	*walk = walk_start(plan_graph(plan));
	return defer(plan, walk, free_walk);
}

step_list *plan_steps_for(struct plan *plan, enum finding_id id, step_filter wanted)
{
	step_list *picked = plan_list(plan);

	ALL_STEPS(step, plan)
		if (wanted(step) && (id == FINDING_COUNT || !step_disables(step, id)))
			VEC_PUSH(picked, step);
	steps_sort(picked, step_compare);
	return picked;
}

step_list *plan_steps(struct plan *plan, step_filter wanted)
{
	return plan_steps_for(plan, FINDING_COUNT, wanted);
}
