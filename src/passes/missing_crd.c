/*
 * A chart makes a custom resource a post hook when a workload installs its CRD.
 * Argo CD dry-runs everything first, and would fail on the unknown kind.
 */
#include "passes/passes.h"
#include "plan/definitions.h"

static bool is_converted_post_hook(const struct step *step)
{
	return step_is_applied(step) && step_was_helm_hook(step) &&
	       step->place.mode != OUTPUT_AS_IS && step->place.group != PRE_HOOKS;
}

void skip_dry_runs(struct plan *plan)
{
	struct table definitions = definitions_index(plan);

	VEC_EACH(step, &plan->steps) {
		struct kind kind = (*step)->resource->kind;
		struct fault fault = { FINDING_MISSING_CRD, *step,
				       .corrected = "its CRD is not in the release, so its dry run "
						    "is skipped while that is missing" };

		if (is_converted_post_hook(*step) && !kind_is_built_in(kind) &&
		    !definitions_find(plan, &definitions, kind))
			PLAN_EDIT(plan, fault, SYNC_OPTION("SkipDryRunOnMissingResource=true"));
	}
	table_free(&definitions);
}
