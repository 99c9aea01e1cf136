/*
 * A chart makes a custom resource a post hook when a workload installs its CRD.
 * Argo CD dry-runs everything first, and would fail on the unknown kind.
 */
#include "plan/definitions.h"
#include "passes/passes.h"
#include "plan/step.h"

static bool is_converted_post_hook(const struct step *step)
{
	return step_is_applied(step) && step_was_helm_hook(step) && step->form != OUTPUT_AS_IS &&
	       step->side >= 0;
}

void correct_missing_crd(struct plan *plan)
{
	struct table definitions = definitions_index(plan);

	VEC_EACH(each, &plan->steps) {
		struct step *step = *each;

		if (!is_converted_post_hook(step) || kind_is_built_in(step->resource->kind) ||
		    definitions_find(plan, &definitions, step->resource->kind) ||
		    step_ignores(step, FINDING_MISSING_CRD))
			continue;
		step->skips_dry_run = true;
		plan_report(plan,
			    (struct finding){ FINDING_MISSING_CRD, SEVERITY_NOTE, true, step,
					      .text = "its CRD is not in the release, so its dry "
						      "run is skipped while that is missing" });
	}
	table_free(&definitions);
}
