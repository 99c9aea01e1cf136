/* A render that has failed can look like one that is empty. */
#include "run/steps.h"

void no_resources(struct run *run)
{
	struct plan *plan = &run->release.plan;
	bool is_dropped_by_rules = plan->input_count;

	EACH_IN(step, &plan->steps)
		is_dropped_by_rules &=
			step_is_dropped(step) && rules_hooks(step->rules) == HOOKS_DROP;
	if (run->settings.emptiness == EMPTY_IS_MEANT)
		return;
	if (is_dropped_by_rules && plan->streamed.resources <= plan->input_count)
		PLAN_REPORT(plan, FINDING_NO_RESOURCES,
			    .rule = plan->steps.items[0]->rules->last[RULE_HOOKS],
			    .text = "the rules drop every resource, and syncing that would prune "
				    "the app");
	if (!plan->input_count && !plan->streamed.resources)
		PLAN_REPORT(
			plan, FINDING_NO_RESOURCES,
			.text = "the input has no resources, and syncing that would prune the app");
}
