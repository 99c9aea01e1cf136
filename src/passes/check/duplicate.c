/* A Job or an ordinary resource is rendered twice, so that no copy can stand for the others. */
#include "passes/passes.h"
#include "plan/copies.h"

static void report(struct plan *plan, struct copies copies, const char *harm)
{
	if (!copies.are_twins)
		PLAN_REPORT(plan, FINDING_DUPLICATE, copies.all->items[0], .text = harm);
}

void duplicate(struct plan *plan)
{
	copies_visit(plan, report);
}
