/* Argo CD's default delete policy holds only for a hook that names none. */
#include "passes/passes.h"

void job_cannot_rerun(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_JOB_CANNOT_RERUN, step,
			       .text = "it is not deleted before it is created, so a leftover run "
				       "blocks the next sync" };

	if (!step_is_applied(step) || step->hook.role != ROLE_TASK ||
	    step->resource->has_generated_name)
		return;
	if (step_is_post_install_in_pre_sync(step)) /* runs-too-early has the same remedy. */
		return;
	if (step->hook.policies && !(step->hook.policies & BEFORE_CREATION))
		plan_report_unconverted(plan, fault);
}
