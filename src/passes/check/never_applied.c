/* Helm reads hook events in any case. */
#include "passes/passes.h"

void never_applied(struct plan *plan, const struct step *step)
{
	struct fault fault = {
		FINDING_NEVER_APPLIED, step,
		.text = "Argo CD reads hook events only in lower case, so it never applies it"
	};

	if (!step_is_applied(step))
		plan_report_unconverted(plan, fault);
}
