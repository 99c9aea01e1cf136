/* Pulumi has no delete policies, so the hooks that Helm deletes after use stay. */
#include "passes/passes.h"

static bool stays_for_good(const struct step *step)
{
	return step->hook.role == ROLE_HELPER && step_is_applied(step) &&
	       rules_hooks(step->rules) == HOOKS_AUTO;
}

static bool grants_cluster_wide(const struct step *step)
{
	return stays_for_good(step) && step_is(step, KIND_CLUSTER_ROLE_BINDING);
}

static bool is_other_leftover(const struct step *step)
{
	return stays_for_good(step) && !grants_cluster_wide(step);
}

void permanent_helper(struct plan *plan)
{
	plan_report_together(plan, plan_steps(plan, grants_cluster_wide),
			     (struct fault){ FINDING_PERMANENT_HELPER,
					     .text = "these give cluster-wide rights for good, "
						     "which Helm took back after the hooks" });
	plan_report_together(plan, plan_steps(plan, is_other_leftover),
			     (struct fault){ FINDING_PERMANENT_HELPER,
					     .text = "these now stay for good, whereas Helm "
						     "deleted them after the hooks" });
}
