/* A hook Job that Kubernetes removes before Argo CD has seen it finish hangs the sync. */
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"

enum { SHORTEST_SAFE_TTL = 60 };

void correct_short_ttl(struct plan *plan, struct step *step)
{
	int32_t ttl = step->resource->ttl;

	if (ttl == NO_TTL || ttl >= SHORTEST_SAFE_TTL || !step->is_hook || !step_is_applied(step) ||
	    step_ignores(step, FINDING_SHORT_TTL))
		return;
	if (step->form != OUTPUT_SYNC_HOOK || plan->options.engine->reach != REACH_EVERYTHING) {
		plan_report(plan,
			    (struct finding){
				    FINDING_SHORT_TTL, SEVERITY_WARNING, .step = step, .wave = ttl,
				    .text = "its TTL of {wave} s can remove it before Argo CD sees "
					    "it finish, which hangs the sync" });
		return;
	}
	step->drops_ttl = true;
	step->policies |= ON_SUCCESS;
	plan_report(plan,
		    (struct finding){ FINDING_SHORT_TTL, SEVERITY_NOTE, true, step, .wave = ttl,
				      .text = "its TTL of {wave} s could hang the sync, so "
					      "HookSucceeded replaces it" });
}
