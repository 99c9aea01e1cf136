/* Argo CD gives a name only to a hook. Anything else needs its own to be applied. */
#include "passes/passes.h"

void no_name(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_NO_NAME, .step = step };

	if (!step->resource->has_generated_name || !step_is_tracked(step) || step_new_name(step))
		return;
	fault.text = "it has only a generateName, so the sync cannot apply it";
	fault.corrected =
		"it has only a generateName, so it becomes a Sync hook and runs on every sync";
	if (step->resource->is_task)
		plan_make_hook(plan, fault);
	else
		plan_report(plan, fault);
}
