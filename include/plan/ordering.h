/*
 * What the rules' `before` and `after` ask for, as sets of steps.
 *
 * All of it lasts for the pass.
 */
#ifndef HOOK2WAVE_PLAN_ORDERING_H
#define HOOK2WAVE_PLAN_ORDERING_H

#include "plan/scratch.h"

/* Each step of the earlier side is to have an earlier wave than each of the later. */
enum side { EARLIER, LATER };

struct ordering {
	const struct rule *rule;
	enum side moved; /* that of the rule's own match */
	step_list *sides[2];
	const struct match *anchor;
};

typedef VEC(struct ordering) orderings;

/* In the order of the config. Either side may be empty. */
orderings *orderings_read(struct plan *plan);

/* Puts each after all that moves its earlier side. Given a cycle it keeps only that, and fails. */
bool orderings_sort(orderings *list, size_t step_count);

/* Rules with the same anchor share an ordering. This is the one that brings in that step. */
const struct rule *ordering_rule_for(const struct ordering *ordering, const struct step *step);

/* So that needs follow what has moved ahead, and no correction undoes the order. */
void ordering_fix(const struct ordering *ordering);

#endif
