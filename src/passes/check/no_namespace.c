/* Argo CD puts a resource without a namespace in that of its destination, and has no default. */
#include "passes/passes.h"

static bool needs_namespace(struct plan *plan, const struct step *step)
{
	const struct step *definition = plan_definition_of(plan, step);

	if (definition)
		return !definition->resource->details->defines_cluster_scope;
	return step->resource->row->is_built_in && !step->resource->row->is_cluster_scoped;
}

void no_namespace(struct plan *plan)
{
	if (!plan_app(plan)->lacks_namespace)
		return;

	step_list *steps = plan_list(plan);

	EACH_STEP(step, plan, step_is_applied)
		if (step->index < plan->input_count && !step->resource->namespace &&
		    needs_namespace(plan, step) && !app_settings_excludes(plan_app(plan), step))
			VEC_PUSH(steps, step);
	plan_report_together(
		plan, steps,
		(struct fault){ FINDING_NO_NAMESPACE,
				.text = "the Application names no namespace, so Argo CD "
					"refuses the resources that have none" });
}
