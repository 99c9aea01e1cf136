/* Argo CD has no health check for an Application, so one is healthy as soon as it is applied. */
#include "passes/passes.h"

static bool is_child(const struct step *step)
{
	return step_is_applied(step) && step_is(step, KIND_APPLICATION);
}

void child_app_waves(struct plan *plan)
{
	const step_list *children = plan_app(plan)->name ? plan_steps(plan, is_child) : NULL;

	if (!children || !children->len)
		return;

	const struct step *first = children->items[0], *last = children->items[children->len - 1];

	if (step_precedes(first, last) && !app_settings_checks_health(plan_app(plan), first))
		PLAN_REPORT(plan, FINDING_CHILD_APP_WAVES, last, first,
			    .text = plan_say(plan,
					     "its wave does not wait for %s/%s, since no argocd-cm "
					     "that was found has a health check for Applications",
					     STEP_ARG(first)));
}
