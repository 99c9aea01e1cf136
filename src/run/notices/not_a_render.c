/* An Application holds none of the resources that it deploys, so it never has a finding. */
#include "run/steps.h"

void not_a_render(struct run *run)
{
	struct plan *plan = &run->release.plan;
	const struct step *application = NULL;

	if (run->settings.purpose != PURPOSE_CHECK ||
	    !(plan->options.engine->bit & (FOR_ARGOCD | FOR_AS_IS)))
		return;
	EACH_IN(step, &plan->steps) {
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
