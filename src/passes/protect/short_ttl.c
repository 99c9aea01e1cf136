/*
 * A hook Job that Kubernetes removes before Argo CD has seen it finish hangs the sync. From 3.0,
 * Argo CD holds each hook by a finalizer.
 */
#include "passes/passes.h"

enum { SHORTEST_SAFE_TTL = 60 };

void short_ttl(struct plan *plan, const struct step *step)
{
	unsigned version = plan->options.config->argocd_version;
	struct fault fault = { FINDING_SHORT_TTL, .step = step, .is_harmless = !version };
	int ttl = step->resource->ttl;

	if (ttl == NO_TTL || ttl >= SHORTEST_SAFE_TTL || !step_is_applied_hook(step))
		return;
	if (version < ARGOCD_VERSION(3, 0))
		fault.text = plan_say(plan,
				      "before Argo CD 3.0, its TTL of %d s can remove it unseen, "
				      "which hangs the sync",
				      ttl);
	fault.corrected = plan_say(
		plan, "its TTL of %d s could hang the sync, so HookSucceeded replaces it", ttl);
	if (step->place.mode == OUTPUT_SYNC_HOOK)
		PLAN_EDIT(plan, fault, REMOVE_TTL,
			  { EDIT_DELETE_POLICY, ANNOTATIONS, .value = "HookSucceeded" });
	else
		plan_report(plan, fault);
}
