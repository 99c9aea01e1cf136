/* Helm runs hooks one at a time. Argo CD starts those of one wave together. */
#include "passes/passes.h"

static bool is_running_task(const struct step *step)
{
	return step_is_applied(step) && step->hook.role == ROLE_TASK;
}

void check_same_weight_tasks(struct plan *plan)
{
	step_list tasks = plan_steps(plan, is_running_task);

	for (size_t i = 1; i < tasks.len; i++) {
		struct step *first = tasks.items[i - 1], *second = tasks.items[i];

		/* Without an event in common, Helm never ran the two in any order. */
		if (!step_precedes(first, second) &&
		    first->hook.events & second->hook.events & HELM_SYNC_EVENTS)
			PLAN_REPORT(plan, FINDING_SAME_WEIGHT_TASKS, second, first,
				    .harm = HARM_POSSIBLE, .number = second->place.at.wave,
				    .text = "it starts together with {other}, whereas Helm "
					    "runs one after the other");
	}
	free(tasks.items);
}
