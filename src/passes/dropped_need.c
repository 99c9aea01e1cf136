/* A rule drops something that a pod cannot start without. */
#include "plan/graph.h"
#include "passes/passes.h"
#include "plan/step.h"

static bool is_dropped_by_rule(const struct step *step)
{
	return step->form == OUTPUT_DROPPED && rules_hooks(step->rules) == HOOKS_DROP;
}

static bool is_user(const struct step *step)
{
	return step_is_applied(step) && step->resource->pod &&
	       !step_ignores(step, FINDING_DROPPED_NEED);
}

void check_dropped_need(struct plan *plan)
{
	bool any_dropped = false;

	VEC_EACH(step, &plan->steps)
		any_dropped |= is_dropped_by_rule(*step);
	if (!any_dropped)
		return;

	step_list users = steps_in_order(plan, is_user);
	struct walk walk;

	walk_init(&walk, plan);
	VEC_EACH(each, &users) {
		const struct step *user = *each;

		walk_from(&walk, user, user->resource->is_task);
		for (const struct step *need; (need = walk_next(&walk));)
			if (is_dropped_by_rule(need))
				plan_report(
					plan,
					(struct finding){
						FINDING_DROPPED_NEED,
						user->resource->is_task ? SEVERITY_ERROR
									: SEVERITY_WARNING,
						.step = user, .other = need,
						.rule = need->rules->hooks,
						.text = "it needs {other}, which is dropped, so it "
							"fails unless that exists already" });
	}
	walk_free(&walk);
	free(users.items);
}
