/* A hook Job that Kubernetes removes before Argo CD has seen it finish hangs the sync. */
#include "passes/passes.h"

enum { SHORTEST_SAFE_TTL = 60 };

void replace_short_ttl(struct plan *plan, struct step *step)
{
	int32_t ttl = step->resource->ttl;
	struct fault fault = {
		FINDING_SHORT_TTL, step, .number = ttl,
		.text = "its TTL of {number} s can remove it before Argo CD sees it finish, which "
			"hangs the sync",
		.corrected =
			"its TTL of {number} s could hang the sync, so HookSucceeded replaces it"
	};

	if (ttl == NO_TTL || ttl >= SHORTEST_SAFE_TTL || !step->place.is_hook ||
	    !step_is_applied(step))
		return;
	if (step->place.mode == OUTPUT_SYNC_HOOK)
		PLAN_EDIT(plan, fault, REMOVE_TTL,
			  { EDIT_DELETE_POLICY, ANNOTATIONS, .value = "HookSucceeded" });
	else
		plan_report(plan, fault);
}
