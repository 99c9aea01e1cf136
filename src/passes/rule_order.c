/* `before` and `after`. A resource moves only if it has to, and no further, so a second pass
 * agrees. */
#include "passes/passes.h"
#include "plan/backends.h"
#include "plan/ordering.h"

static void report_cycle(struct plan *plan, const orderings *cycle)
{
	struct buf places = { 0 };

	VEC_EACH(ordering, cycle) {
		buf_puts(&places, places.len ? ", " : "");
		position_format(&places, (struct position){ ordering->rule->at.file,
							    ordering->rule->at.line, 0 });
	}
	PLAN_REPORT(plan, FINDING_RULE_ORDER, .harm = HARM_CERTAIN, .at = cycle->items[0].rule->at,
		    .detail = arena_take(&plan->arena, &places),
		    .text = "\"before\" and \"after\" form a cycle, in the rules at {detail}");
}

/* The step of that side which is nearest to the other side. */
static const struct step *edge_of(const struct ordering *ordering, enum side side)
{
	const struct step *edge = NULL;

	VEC_EACH(step, &ordering->sides[side])
		if (!edge || (side == EARLIER) == (step_compare(edge, *step) < 0))
			edge = *step;
	return edge;
}

static void move_side(struct plan *plan, const struct ordering *ordering, enum side side)
{
	const struct step *edge = edge_of(ordering, !side);
	struct fault fault = { FINDING_RULE_ORDER, .other = edge, .rule = ordering->rule };

	fault.corrected = side == EARLIER ? "it moves to wave {number}, before {other}"
					  : "it moves to wave {number}, after {other}";
	/* What cannot move earlier gets a second chance, when the other side moves later. */
	fault.text = side == EARLIER ? NULL : "it cannot be put after {other}";
	for (size_t i = 0; edge && i < ordering->sides[side].len; i++) {
		fault.step = ordering->sides[side].items[i];
		if (side == EARLIER ? step_precedes(fault.step, edge)
				    : step_precedes(edge, fault.step))
			continue;
		plan_move(
			plan, fault,
			(struct sync_position){ edge->place.at.phase,
						edge->place.at.wave + (side == EARLIER ? -1 : 1) });
	}
}

/* So that needs follow what has moved ahead, and nothing undoes the order. */
static void settle(const struct ordering *ordering)
{
	const step_list *earlier = &ordering->sides[EARLIER], *later = &ordering->sides[LATER];

	if (!earlier->len || !later->len)
		return;
	for (size_t i = 0; i < earlier->len + later->len; i++) {
		enum side side = i < earlier->len ? EARLIER : LATER;
		struct placement *place =
			&ordering->sides[side].items[side == EARLIER ? i : i - earlier->len]->place;

		place->stands_for_hook |= side == EARLIER && place->writes_wave;
		place->is_fixed |= side == LATER;
		if (side == ordering->moved && !place->by)
			place->by = ordering->rule;
	}
}

/* A database is of no use to a migration without its Service. */
static void bring_services(struct plan *plan)
{
	struct backends backends = { .plan = plan };

	VEC_EACH(step, &plan->steps) {
		const struct step *server = step_is(*step, KIND_SERVICE) && step_is_applied(*step)
						    ? backends_find(&backends, *step)
						    : NULL;

		if (server && server->rules->last[RULE_BEFORE] && step_precedes(server, *step))
			plan_move(plan,
				  (struct fault){ FINDING_LATE_NEED, *step, server,
						  .corrected = "it moves to wave {number}, because "
							       "it leads to {other}" },
				  server->place.at);
	}
	backends_free(&backends);
}

void order_by_rules(struct plan *plan)
{
	if (!plan->options.matcher->anchors.len)
		return;

	orderings list = orderings_read(plan);

	VEC_EACH(ordering, &list)
		if (ordering->sides[ordering->moved].len &&
		    !ordering->sides[!ordering->moved].len &&
		    ordering->rule->says[RULE_OPTIONAL].choice != ANSWER_YES)
			PLAN_REPORT(plan, FINDING_UNUSED_RULE, .rule = ordering->rule,
				    .at = ordering->rule->at,
				    .detail = ordering->moved == EARLIER ? "before" : "after",
				    .text = "this rule's \"{detail}\" matches nothing that a sync "
					    "applies, so it moves nothing");
	if (!orderings_sort(&list, plan->steps.len)) {
		report_cycle(plan, &list);
		orderings_free(&list);
		return;
	}
	pull_needs_quietly(plan);
	for (size_t i = list.len; i--;)
		if (list.items[i].moved == EARLIER)
			move_side(plan, &list.items[i], EARLIER);
	VEC_EACH(ordering, &list) {
		move_side(plan, ordering, LATER);
		settle(ordering);
	}
	bring_services(plan);
	orderings_free(&list);
}
