/* Argo CD gives a name only to a hook. Anything else needs its own to be applied. */
#include "passes/passes.h"

void hook_nameless_task(struct plan *plan, struct step *step)
{
	struct fault fault = { FINDING_NO_NAME, step,
			       .text = "it has only a generateName, so the sync cannot apply it",
			       .corrected = "it has only a generateName, so it becomes a Sync hook "
					    "and runs on every sync" };

	if (!step->resource->has_generated_name || !step_is_tracked(step) || step_new_name(step))
		return;
	if (step->resource->is_task)
		plan_make_hook(plan, fault);
	else
		plan_report(plan, fault);
}
