/* A gate names its Job in its arguments, where a tool that renames the Job does not look. */
#include "passes/passes.h"

static bool is_gate(const struct step *step)
{
	return !step->text && step_is_running_task(step) && step_has_own_role(step, "gate");
}

void orphaned_gate(struct plan *plan)
{
	const step_list *gates = plan_steps(plan, is_gate);
	struct table *paused = plan_table(plan);

	ALL_STEPS(step, plan)
		if (gates->len && step->place.is_held && step_is_applied(step))
			table_add(paused, name_token_key(step_name(step)));
	EACH_IN(gate, gates) {
		bool has_job = false;

		VEC_EACH(name, &gate->resource->evidence->commands.tokens)
			has_job |= table_has(paused, number_key(*name));
		if (!has_job)
			PLAN_REPORT(plan, FINDING_ORPHANED_GATE, gate,
				    .text = "the sync cannot succeed, because the Job that this is "
					    "to start is "
					    "not in the release under that name");
	}
}
