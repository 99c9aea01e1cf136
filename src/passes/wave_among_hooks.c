/* Whoever writes `wave: -1` may not know that the hooks are a thousand waves away. */
#include "passes/passes.h"

static bool is_task_at_its_weight(const struct step *step)
{
	return step_is_running_task(step) && step_was_helm_hook(step) && !step->place.by;
}

void check_waves_among_hooks(struct plan *plan)
{
	step_list tasks = plan_steps(plan, is_task_at_its_weight);

	for (size_t i = 0; tasks.len && i < plan->steps.len; i++) {
		struct step *step = plan->steps.items[i];
		struct fault fault = {
			FINDING_WAVE_AMONG_HOOKS,      step,
			.harm = HARM_POSSIBLE,	       .rule = step->rules->last[RULE_WAVE],
			.number = step->place.at.wave, .is_shared = true
		};

		if (!fault.rule || !step_is_applied(step) || llabs(fault.number) > plan->offset / 2)
			continue;
		fault.other = tasks.items[fault.number < 0 ? 0 : tasks.len - 1];
		fault.detail = fault.number < 0 ? "before" : "after";
		if (fault.number < 0 && step_precedes(fault.other, step))
			fault.text = "wave {number} is still after {other}, a pre hook";
		else if (fault.number > 0 && step_precedes(step, fault.other))
			fault.text = "wave {number} is still before {other}, a post hook";
		plan_report(plan, fault);
	}
	free(tasks.items);
}
