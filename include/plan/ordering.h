/*
 * What the rules' `before` and `after` ask for, as sets of steps.
 *
 * A list owns its items and their lists of steps.
 */
#ifndef HOOK2WAVE_PLAN_ORDERING_H
#define HOOK2WAVE_PLAN_ORDERING_H

#include "plan/plan.h"

/* Each step of the earlier side is to have an earlier wave than each of the later. */
enum side { EARLIER, LATER };

struct ordering {
	const struct rule *rule;
	enum side moved; /* that of the rule's own match */
	step_list sides[2];
};

typedef VEC(struct ordering) orderings;

/* In the order of the config. Either side may be empty. */
orderings orderings_read(const struct plan *plan);

/* Puts each after all that moves its earlier side. If none can be first, gives false and leaves
 * only those of a cycle. */
bool orderings_sort(orderings *list, size_t step_count);

void orderings_free(orderings *list);

#endif
