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

/* What fits both sides belongs to the narrower: "Jobs after Job a", or "Job a before all". */
static struct ordering read_one(struct plan *plan, const step_list *steps, const struct rule *rule,
				enum rule_key key)
{
	struct ordering ordering = { rule,
				     key == RULE_BEFORE ? EARLIER : LATER,
				     { plan_list(plan), plan_list(plan) } };
	bool has_other_anchor = false;

	EACH_IN(step, steps)
		has_other_anchor |=
			fits_anchor(step, rule->says[key].match) && !fits_rule(step, rule);
	EACH_IN(step, steps) {
		bool is_anchor = fits_anchor(step, rule->says[key].match);

		if (fits_rule(step, rule) && (has_other_anchor || !is_anchor))
			VEC_PUSH(ordering.sides[ordering.moved], step);
		else if (is_anchor)
			VEC_PUSH(ordering.sides[!ordering.moved], step);
	}
	return ordering;
}

orderings *orderings_read(struct plan *plan)
{
	const step_list *steps = plan_steps(plan, takes_part);
	orderings *list = plan_vector(plan);

	VEC_EACH(rule, &plan->options.config->rules)
		for (enum rule_key key = RULE_BEFORE; key <= RULE_AFTER; key++)
			if (rule->says[key].is_given)
				VEC_PUSH(list, read_one(plan, steps, rule, key));
	return list;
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
		writable(step)->place.stands_for_hook |= step->place.writes_wave;
	EACH_IN(step, ordering->sides[LATER])
		writable(step)->place.is_fixed = true;
	EACH_IN(step, ordering->sides[ordering->moved])
		if (!step->place.by)
			writable(step)->place.by = ordering->rule;
}
