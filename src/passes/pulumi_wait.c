/* Of its hooks, Helm waits for a Pod to finish, and for no Service or Ingress. Pulumi does neither.
 */
#include "passes/passes.h"
#include "plan/backends.h"

static bool is_served_later(struct backends *backends, const struct step *step)
{
	if (!step_is(step, KIND_SERVICE))
		return step_was_helm_hook(step) && (step->resource->health == HEALTH_ADDRESS ||
						    step->resource->health == HEALTH_CONSUMER);

	const struct step *server = backends_find(backends, step);

	return step_was_helm_hook(step) || (server && step_precedes(step, server));
}

void wait_as_helm_does(struct plan *plan)
{
	struct backends backends = { .plan = plan };

	VEC_EACH(each, &plan->steps) {
		struct step *step = *each;

		if (!step_is_applied(step))
			continue;
		if (step_is(step, (struct kind){ "", "Pod" }) && step->hook.role != ROLE_ORDINARY)
			plan_add_edit(plan, step,
				      (struct edit){ EDIT_TEXT, ANNOTATIONS, "pulumi.com/waitFor",
						     "jsonpath={.status.phase}=Succeeded" });
		else if (is_served_later(&backends, step))
			plan_add_edit(plan, step,
				      (struct edit){ EDIT_TEXT, ANNOTATIONS, "pulumi.com/skipAwait",
						     "true" });
	}
	backends_free(&backends);
}
