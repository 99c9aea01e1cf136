/* Of its hooks, Helm waits for a Pod to finish, and for no Service or Ingress. Pulumi does neither.
 */
#include "passes/passes.h"

static bool is_served_later(struct plan *plan, const struct step *step)
{
	enum health health = step->resource->health;

	if (!step_is(step, KIND_SERVICE))
		return step_was_helm_hook(step) &&
		       (health == HEALTH_ADDRESS || health == HEALTH_CONSUMER);

	const struct step *server = plan_server_of(plan, step);

	return step_was_helm_hook(step) || (server && step_precedes(step, server));
}

void wait_as_helm_does(struct plan *plan, const struct step *step)
{
	if (!step_is_applied(step))
		return;
	if (step_is(step, KIND_POD) && step->hook.role != ROLE_ORDINARY)
		plan_add_edit(plan, step,
			      (struct edit){ EDIT_TEXT, ANNOTATIONS, "pulumi.com/waitFor",
					     "jsonpath={.status.phase}=Succeeded" });
	else if (is_served_later(plan, step))
		plan_add_edit(
			plan, step,
			(struct edit){ EDIT_TEXT, ANNOTATIONS, "pulumi.com/skipAwait", "true" });
}
