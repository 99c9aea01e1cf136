/* An Application holds none of the resources that it deploys, so it never has a finding. */
#include "passes/passes.h"

void not_a_render(struct plan *plan)
{
	if (!plan->options.is_check || !plan->input_count)
		return;

	const struct step *application = NULL;

	ALL_STEPS(step, plan) {
		if (step->index < plan->input_count && !step->resource->row->is_argo_cd_setting)
			return;
		if (!application && !same_text(step->resource->kind.name, "AppProject"))
			application = step;
	}
	if (application)
		PLAN_REPORT(plan, FINDING_NOT_A_RENDER, application,
			    .text = "no chart was rendered, so this says nothing of what the app "
				    "deploys");
}
