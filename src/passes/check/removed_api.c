/* A chart that is not told what the cluster serves often falls back to the oldest API version. */
#include "k8s/removed.h"
#include "passes/passes.h"

void removed_api(struct plan *plan, const struct step *step)
{
	const struct resource *resource = step->resource;
	const char *version = api_removed_in(resource->api_version, resource->kind.name);

	/* Argo CD gives Helm the cluster's versions, so its own render of a chart may be right. */
	if (version && step_is_applied(step))
		PLAN_REPORT(plan, FINDING_REMOVED_API, step,
			    .is_harmless = resource->template || plan->options.inflates_charts,
			    .text = plan_say(plan,
					     "Kubernetes %s has removed %s, so the sync fails; was "
					     "the chart rendered without --api-versions?",
					     version, resource->api_version));
}
