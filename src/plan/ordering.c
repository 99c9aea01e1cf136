#include "plan/ordering.h"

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
static struct ordering read_one(const step_list *steps, const struct rule *rule, enum rule_key key)
{
	struct ordering ordering = { rule, .moved = key == RULE_BEFORE ? EARLIER : LATER };
	bool has_other_anchor = false;

	VEC_EACH(step, steps)
		has_other_anchor |=
			fits_anchor(*step, rule->says[key].match) && !fits_rule(*step, rule);
	VEC_EACH(step, steps) {
		bool is_anchor = fits_anchor(*step, rule->says[key].match);

		if (fits_rule(*step, rule) && (has_other_anchor || !is_anchor))
			VEC_PUSH(&ordering.sides[ordering.moved], *step);
		else if (is_anchor)
			VEC_PUSH(&ordering.sides[!ordering.moved], *step);
	}
	return ordering;
}

orderings orderings_read(const struct plan *plan)
{
	step_list steps = plan_steps(plan, takes_part);
	orderings list = { 0 };

	VEC_EACH(rule, &plan->options.config->rules)
		for (enum rule_key key = RULE_BEFORE; key <= RULE_AFTER; key++)
			if (rule->says[key].is_given)
				VEC_PUSH(&list, read_one(&steps, rule, key));
	free(steps.items);
	return list;
}

static void count(int *uses, const struct ordering *ordering, enum side side, int change)
{
	VEC_EACH(step, &ordering->sides[side])
		uses[(*step)->index] += change;
}

static bool is_free(const int *uses, const step_list *side)
{
	VEC_EACH(step, side)
		if (uses[(*step)->index])
			return false;
	return true;
}

/* Moves to the front those whose `side` no remaining one has on its other side. Returns their end.
 */
static size_t peel(orderings *list, size_t done, enum side side, size_t step_count)
{
	int *uses = mem_alloc(step_count, sizeof(*uses));

	for (size_t i = done; i < list->len; i++)
		count(uses, &list->items[i], !side, 1);
	for (size_t before = SIZE_MAX; before != done;) {
		before = done;
		for (size_t i = done; i < list->len; i++) {
			struct ordering ordering = list->items[i];

			if (!is_free(uses, &ordering.sides[side]) && ordering.sides[!side].len)
				continue;
			count(uses, &ordering, !side, -1);
			list->items[i] = list->items[done];
			list->items[done++] = ordering;
		}
	}
	free(uses);
	return done;
}

static void ordering_free(struct ordering *ordering)
{
	free(ordering->sides[EARLIER].items);
	free(ordering->sides[LATER].items);
}

bool orderings_sort(orderings *list, size_t step_count)
{
	size_t done = peel(list, 0, EARLIER, step_count);

	if (done == list->len)
		return true;
	done = peel(list, done, LATER, step_count);
	for (size_t i = 0; i < done; i++)
		ordering_free(&list->items[i]);
	list->len -= done;
	memmove(list->items, list->items + done, list->len * sizeof(*list->items));
	return false;
}

void orderings_free(orderings *list)
{
	VEC_EACH(ordering, list)
		ordering_free(ordering);
	free(list->items);
}
