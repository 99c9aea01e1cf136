/* `before` and `after`. A resource moves no further than it has to, so a second pass agrees. */
#include "passes/passes.h"
#include "plan/ordering.h"

static void report_cycle(struct plan *plan, const orderings *cycle)
{
	struct buf text = { 0 };

	buf_puts(&text, "\"before\" and \"after\" form a cycle, in the rules at ");
	VEC_EACH(ordering, cycle) {
		if (ordering != cycle->items)
			buf_puts(&text, ", ");
		position_format(&text, (struct position){ ordering->rule->at.file,
							  ordering->rule->at.line, 0 });
	}
	PLAN_REPORT(plan, FINDING_RULE_ORDER, .harm = HARM_CERTAIN, .at = cycle->items[0].rule->at,
		    .text = arena_take(&plan->arena, &text));
}

static void report_if_unused(struct plan *plan, const struct ordering *ordering)
{
	const struct rule *rule = ordering->rule;
	bool lacks_anchor =
		ordering->sides[ordering->moved]->len && !ordering->sides[!ordering->moved]->len;

	if (lacks_anchor && rule->says[RULE_OPTIONAL].choice != ANSWER_YES)
		PLAN_REPORT(plan, FINDING_UNUSED_RULE, .rule = rule, .at = rule->at,
			    .text = plan_say(plan,
					     "this rule's \"%s\" matches nothing that a sync "
					     "applies, so it moves nothing",
					     ordering->moved == EARLIER ? "before" : "after"));
}

/* What cannot move earlier is not reported, since the other side may yet move later. */
static void move_earlier(struct plan *plan, const struct ordering *ordering)
{
	const struct step *first = NULL;

	EACH_IN(step, ordering->sides[LATER])
		first = earlier_step(first, step);
	if (!first)
		return;

	struct sync_position to = { first->place.at.phase, first->place.at.wave - 1 };
	struct fault fault = { FINDING_RULE_ORDER, .other = first };

	fault.corrected =
		plan_say(plan, "it moves to wave %lld, before %s/%s", to.wave, STEP_ARG(first));
	EACH_IN(step, ordering->sides[EARLIER]) {
		fault.step = step;
		fault.rule = ordering_rule_for(ordering, step);
		if (!step_precedes(step, first))
			plan_move(plan, fault, to);
	}
}

static void move_later(struct plan *plan, const struct ordering *ordering)
{
	const struct step *last = NULL;

	EACH_IN(step, ordering->sides[EARLIER])
		if (!last || step_compare(last, step) < 0)
			last = step;
	if (!last)
		return;

	struct sync_position to = { last->place.at.phase, last->place.at.wave + 1 };
	struct fault fault = { FINDING_RULE_ORDER, .other = last };

	fault.corrected =
		plan_say(plan, "it moves to wave %lld, after %s/%s", to.wave, STEP_ARG(last));
	fault.text = plan_say(plan, "it cannot be put after %s/%s", STEP_ARG(last));
	EACH_IN(step, ordering->sides[LATER]) {
		fault.step = step;
		fault.rule = ordering_rule_for(ordering, step);
		if (!step_precedes(last, step))
			plan_move(plan, fault, to);
	}
}

/* A database is of no use to a migration without its Service. */
static void bring_service(struct plan *plan, const struct step *service)
{
	const struct step *server = plan_server_of(plan, service);
	struct fault fault = { FINDING_LATE_NEED, service, .other = server };

	if (!server || !server->rules->last[RULE_BEFORE] || !step_precedes(server, service))
		return;
	fault.corrected = plan_say(plan, "it moves to wave %lld, because it leads to %s/%s",
				   server->place.at.wave, STEP_ARG(server));
	plan_move(plan, fault, server->place.at);
}

void rule_order(struct plan *plan)
{
	if (!plan->options.matcher->anchors.len)
		return;

	orderings *list = orderings_read(plan);

	VEC_EACH(ordering, list)
		report_if_unused(plan, ordering);
	if (!orderings_sort(list, plan->steps.len)) {
		report_cycle(plan, list);
		return;
	}
	for (size_t i = list->len; i--;)
		if (list->items[i].moved == EARLIER)
			move_earlier(plan, &list->items[i]);
	VEC_EACH(ordering, list) {
		move_later(plan, ordering);
		ordering_fix(ordering);
	}
	ALL_STEPS(step, plan)
		if (step_is(step, KIND_SERVICE) && step_is_applied(step))
			bring_service(plan, step);
}
