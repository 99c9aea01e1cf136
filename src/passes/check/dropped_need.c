/* A rule drops something that a pod cannot start without. */
#include "passes/passes.h"

static unsigned is_job(const struct step *user)
{
	return user->resource->is_task;
}

static void check_need(struct plan *plan, const struct step *user, const struct step *need)
{
	if (step_is_dropped(need) && rules_hooks(need->rules) == HOOKS_DROP)
		PLAN_REPORT(plan, FINDING_DROPPED_NEED, user, need,
			    .harm = is_job(user) ? HARM_CERTAIN : HARM_LIKELY,
			    .rule = need->rules->last[RULE_HOOKS],
			    .text = plan_say(plan,
					     "it needs %s/%s, which is dropped, so it fails unless "
					     "that exists already",
					     STEP_ARG(need)));
}

void dropped_need(struct plan *plan)
{
	plan_visit_needs(plan, FINDING_DROPPED_NEED, step_runs_pods, is_job, check_need);
}
