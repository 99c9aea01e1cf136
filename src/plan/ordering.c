#include "plan/ordering.h"

#include "plan/writable.h"

static bool takes_part(const struct step *step)
{
	return step_is_applied(step) && !resource_value(step->resource, OWN_ROLE);
}

static bool fits_anchor(const struct step *step, const struct match *anchor)
{
	VEC_EACH(fitted, &step->rules->anchors)
		if (*fitted == anchor)
			return true;
	return false;
}

static bool fits_rule(const struct step *step, const struct rule *rule)
{
	VEC_EACH(fitted, &step->rules->all)
		if (*fitted == rule)
			return true;
	return false;
}

/* The steps that fit a rule or an anchor, by its address. */
struct index {
	struct plan *plan;
	struct table *places;
	VEC(step_list *) *lists;
};

static step_list *steps_of(const struct index *index, const void *address)
{
	uint32_t *place = table_slot(index->places, number_key((uintptr_t)address));

	if (*place == TABLE_NONE) {
		*place = (uint32_t)index->lists->len;
		VEC_PUSH(index->lists, plan_list(index->plan));
	}
	return index->lists->items[*place];
}

/* What fits both sides belongs to the narrower: "Jobs after Job a", or "Job a before all". */
static void part_sides(const struct index *index, struct ordering *ordering)
{
	const step_list *anchors = steps_of(index, ordering->anchor);

	ordering->sides[EARLIER] = plan_list(index->plan);
	ordering->sides[LATER] = plan_list(index->plan);
	EACH_IN(step, anchors)
		if (!fits_rule(step, ordering->rule))
			VEC_PUSH(ordering->sides[!ordering->moved], step);

	bool has_other_anchor = ordering->sides[!ordering->moved]->len;

	EACH_IN(step, steps_of(index, ordering->rule)) {
		bool is_moved = has_other_anchor || !fits_anchor(step, ordering->anchor);

		VEC_PUSH(ordering->sides[is_moved ? ordering->moved : !ordering->moved], step);
	}
}

/* Rules with the same anchor are one ordering, or many of them would take quadratic time. */
static void add_ordering(const struct index *index, orderings *list, struct table *shared,
			 struct ordering ordering)
{
	const step_list *own = steps_of(index, ordering.rule);
	bool stands_alone = !steps_of(index, ordering.anchor)->len;

	EACH_IN(step, own)
		stands_alone |= fits_anchor(step, ordering.anchor);
	if (stands_alone) {
		part_sides(index, &ordering);
		VEC_PUSH(list, ordering);
		return;
	}

	uint32_t *place =
		table_slot(shared, number_key((uintptr_t)ordering.anchor + ordering.moved));

	if (*place == TABLE_NONE && own->len) {
		*place = (uint32_t)list->len;
		ordering.sides[ordering.moved] = plan_list(index->plan);
		ordering.sides[!ordering.moved] = steps_of(index, ordering.anchor);
		VEC_PUSH(list, ordering);
	}
	EACH_IN(step, own)
		VEC_PUSH(list->items[*place].sides[ordering.moved], step);
}

orderings *orderings_read(struct plan *plan)
{
	struct index index = { plan, plan_table(plan), plan_vector(plan) };
	struct table *shared = plan_table(plan);
	orderings *list = plan_vector(plan);

	EACH_STEP(step, plan, takes_part) {
		VEC_EACH(anchor, &step->rules->anchors)
			VEC_PUSH(steps_of(&index, *anchor), step);
		VEC_EACH(rule, &step->rules->all)
			if (rule_sets_order(*rule))
				VEC_PUSH(steps_of(&index, *rule), step);
	}
	VEC_EACH(rule, &plan->options.matcher->ordering)
		for (enum rule_key key = RULE_BEFORE; key <= RULE_AFTER; key++)
			if ((*rule)->says[key].is_given)
				add_ordering(&index, list, shared,
					     (struct ordering){
						     *rule, key == RULE_BEFORE ? EARLIER : LATER,
						     .anchor = (*rule)->says[key].match });
	return list;
}

const struct rule *ordering_rule_for(const struct ordering *ordering, const struct step *step)
{
	enum rule_key key = ordering->moved == EARLIER ? RULE_BEFORE : RULE_AFTER;

	VEC_EACH(rule, &step->rules->all)
		if ((*rule)->says[key].is_given && (*rule)->says[key].match == ordering->anchor)
			return *rule;
	return ordering->rule;
}

static void count(int *uses, const struct ordering *ordering, enum side side, int change)
{
	EACH_IN(step, ordering->sides[side])
		uses[step->index] += change;
}

static bool is_free(const int *uses, const step_list *side)
{
	EACH_IN(step, side)
		if (uses[step->index])
			return false;
	return true;
}

/* One half of a topological sort: takes off those whose `side` nothing else orders any more. */
static size_t peel(orderings *list, size_t done, enum side side, size_t step_count)
{
	int *uses = mem_alloc(step_count, sizeof(*uses));

	for (size_t i = done; i < list->len; i++)
		count(uses, &list->items[i], !side, 1);
	for (size_t before = SIZE_MAX; before != done;) {
		before = done;
		for (size_t i = done; i < list->len; i++) {
			struct ordering ordering = list->items[i];

			if (!is_free(uses, ordering.sides[side]) && ordering.sides[!side]->len)
				continue;
			count(uses, &ordering, !side, -1);
			list->items[i] = list->items[done];
			list->items[done++] = ordering;
		}
	}
	free(uses);
	return done;
}

bool orderings_sort(orderings *list, size_t step_count)
{
	size_t done = peel(list, 0, EARLIER, step_count);

	if (done == list->len)
		return true;
	done = peel(list, done, LATER, step_count);
	list->len -= done;
	memmove(list->items, list->items + done, list->len * sizeof(*list->items));
	return false;
}

void ordering_fix(const struct ordering *ordering)
{
	if (!ordering->sides[EARLIER]->len || !ordering->sides[LATER]->len)
		return;
	EACH_IN(step, ordering->sides[EARLIER])
		writable(step)->place.pulls_dependencies |= step->place.writes_wave;
	EACH_IN(step, ordering->sides[LATER])
		writable(step)->place.is_fixed = true;
	EACH_IN(step, ordering->sides[ordering->moved])
		if (!step->place.by)
			writable(step)->place.by = ordering_rule_for(ordering, step);
}
