/* Argo CD honours helm.sh/resource-policy when the app is deleted, but not when it prunes. */
#include "passes/passes.h"

void kept_resource(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_KEPT_RESOURCE, step, .harm = HARM_POSSIBLE,
			       .is_shared = true };

	fault.text =
		"Helm keeps it for good, but Argo CD prunes it once the chart stops rendering it";
	fault.corrected = "Prune=false keeps what Helm's resource-policy keeps";
	if (step->resource->is_kept && step_is_tracked(step) && !step_sets_option(step, "Prune="))
		PLAN_EDIT(plan, fault, NEVER_PRUNE);
}
