/* A rule drops something that a pod cannot start without. */
#include "passes/passes.h"

static unsigned is_task(const struct step *user)
{
	return user->resource->is_task;
}

static void check_need(struct plan *plan, struct step *user, struct step *need)
{
	if (step_is_dropped(need) && rules_hooks(need->rules) == HOOKS_DROP)
		PLAN_REPORT(plan, FINDING_DROPPED_NEED, user, need,
			    "it needs {other}, which is dropped, so it fails unless that exists "
			    "already",
			    .harm = is_task(user) ? HARM_CERTAIN : HARM_LIKELY,
			    .rule = need->rules->last[RULE_HOOKS]);
}

void check_dropped_needs(struct plan *plan)
{
	plan_visit_needs(plan, FINDING_DROPPED_NEED, step_runs_pods, is_task, check_need);
}
