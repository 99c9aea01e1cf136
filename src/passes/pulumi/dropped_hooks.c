/* Pulumi has no hooks, so what Helm runs at no install or upgrade never runs. */
#include "passes/passes.h"

static bool is_dropped_hook(const struct step *step)
{
	return step->hook.role == ROLE_IDLE && step_is_dropped(step) &&
	       rules_hooks(step->rules) != HOOKS_DROP;
}

void dropped_hooks(struct plan *plan)
{
	plan_report_together(plan, plan_steps(plan, is_dropped_hook),
			     (struct fault){ FINDING_DROPPED_HOOKS,
					     .text = "Pulumi has no delete, rollback or test "
						     "hooks, so these are dropped" });
}
