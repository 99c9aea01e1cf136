/* A render that has failed can look like one that is empty. */
#include "passes/passes.h"

void no_resources(struct plan *plan)
{
	if (!plan->input_count && !plan->streamed.resources && !plan->options.allows_empty)
		PLAN_REPORT(
			plan, FINDING_NO_RESOURCES,
			.text = "the input has no resources, and syncing that would prune the app");
}
