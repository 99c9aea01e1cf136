/* PreSync comes before every wave, so what a PreSync task needs must stay in PreSync too. */
#include "passes/passes.h"

static bool is_pre_sync_pod(const struct step *step)
{
	return step_runs_pods(step) && step->place.at.phase == PHASE_PRE;
}

static bool can_pin(const struct step *need)
{
	return step_is_applied(need) && step_was_helm_hook(need) &&
	       need->place.mode != OUTPUT_AS_IS && !need->place.by &&
	       rules_hooks(need->rules) == HOOKS_AUTO &&
	       argo_phase(resource_value(need->resource, HELM_HOOK), NULL) == PHASE_PRE;
}

static void pin(struct plan *plan, struct step *user, struct step *need)
{
	struct fault fault = { FINDING_PINNED_NEED, need, user, .harm = HARM_REMAINS,
			       .corrected =
				       "it stays a Helm hook, deleted and created again on every "
				       "sync, because {other} runs in PreSync and needs it" };

	if (can_pin(need))
		plan_leave_as_is(plan, fault);
}

void pin_needs(struct plan *plan)
{
	plan_visit_needs(plan, FINDING_PINNED_NEED, is_pre_sync_pod, NULL, pin);
}
