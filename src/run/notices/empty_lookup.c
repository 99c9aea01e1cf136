/* `helm template` asks no cluster, so a template always goes the way of a missing object. */
#include "run/steps.h"

void empty_lookup(struct run *run, request_list requests)
{
	struct plan *plan = &run->release.plan;

	for (size_t i = 0; requests.items->workspace && i < plan->input_count; i++) {
		const struct step *step = plan->steps.items[i];
		const struct request *request = &requests.items[run_source_of(run, step)];

		if (step_is_applied(step) &&
		    chart_facts_lookup_in(&request->facts, str_of(step->resource->template),
					  &plan->arena))
			PLAN_REPORT(plan, FINDING_EMPTY_LOOKUP, step, .harm = HARM_POSSIBLE,
				    .text = "its template calls lookup, which finds nothing under "
					    "Argo CD, whatever the cluster holds");
	}
}
