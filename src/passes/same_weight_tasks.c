/* Helm runs hooks one at a time. Argo CD starts those of one wave together. */
#include "passes/passes.h"
#include "plan/step.h"

static bool is_running_task(const struct step *step)
{
	return step_is_applied(step) && step->role == ROLE_TASK;
}

void check_same_weight_tasks(struct plan *plan)
{
	step_list tasks = steps_in_order(plan, is_running_task);

	for (size_t i = 1; i < tasks.len; i++) {
		const struct step *first = tasks.items[i - 1], *second = tasks.items[i];

		/* Without an event in common, Helm never ran the two in any order. */
		if (!sync_position_compare(first->moment, second->moment) &&
		    first->events & second->events & HELM_SYNC_EVENTS)
			plan_report(plan,
				    (struct finding){
					    FINDING_SAME_WEIGHT_TASKS, SEVERITY_NOTE,
					    .step = second, .other = first,
					    .wave = second->moment.wave,
					    .text = "it starts together with {other}, whereas Helm "
						    "runs one after the other" });
	}
	free(tasks.items);
}
