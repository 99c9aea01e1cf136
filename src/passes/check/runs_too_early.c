/* To Argo CD, pre-upgrade means PreSync on the first sync too. */
#include "passes/passes.h"

void runs_too_early(struct plan *plan, const struct step *step)
{
	struct fault fault = {
		FINDING_RUNS_TOO_EARLY, step,
		.text = "Helm runs it after an install, but Argo CD before anything is installed"
	};

	if (step_is_post_install_in_pre_sync(step) && step->hook.role != ROLE_LASTING)
		plan_report_unconverted(plan, fault);
}
