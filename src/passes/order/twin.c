/* Helm applies a hook and an ordinary resource of one name in turn. Argo CD applies only the last.
 */
#include "passes/passes.h"
#include "plan/copies.h"

static void merge(struct plan *plan, struct copies copies)
{
	const struct step *earliest = copies.survivor;
	struct fault fault = {
		FINDING_TWIN,
		.corrected =
			"this copy is dropped, since Argo CD applies only one of an object's copies"
	};

	EACH_IN(copy, copies.all) {
		if (step_is_applied(copy) && step_precedes(copy, earliest))
			earliest = copy;
		fault.step = copy;
		if (copy != copies.survivor)
			plan_merge(plan, fault, copies.survivor);
	}
	if (earliest == copies.survivor)
		return;
	fault.step = copies.survivor;
	fault.corrected = plan_say(plan, "it takes the place of its hook twin, in wave %lld",
				   earliest->place.at.wave);
	plan_move(plan, fault, earliest->place.at);
}

static void merge_or_report(struct plan *plan, struct copies copies, const char *harm)
{
	bool can_merge = true;

	if (!copies.are_twins)
		return;
	EACH_IN(copy, copies.all)
		can_merge &= plan_can_merge(plan, copy);
	if (can_merge)
		merge(plan, copies);
	else
		PLAN_REPORT(plan, FINDING_TWIN, copies.all->items[0], .text = harm);
}

void twin(struct plan *plan)
{
	copies_visit(plan, merge_or_report);
}
