/* PreSync comes before every wave, so what comes before a PreSync task must stay in PreSync too. */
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

	if (need->hook.role != ROLE_LASTING) {
		fault.harm = HARM_POSSIBLE;
		fault.corrected = "it stays in PreSync, because {other} runs there after it";
	}
	if (can_pin(need))
		plan_leave_as_is(plan, fault);
}

/* A task may use a NetworkPolicy or another task's work without any field saying so. */
static bool may_be_relied_on(const struct step *step)
{
	return can_pin(step) && (step->hook.role != ROLE_LASTING ||
				 same_text(step->resource->kind.name, "NetworkPolicy"));
}

static void pin_predecessors(struct plan *plan)
{
	step_list users = plan_steps_for(plan, FINDING_PINNED_NEED, is_pre_sync_pod);
	struct step *last = NULL;

	VEC_EACH(user, &users)
		last = (*user)->resource->is_task ? *user : last;
	VEC_EACH(step, &plan->steps)
		if (last && may_be_relied_on(*step) && (*step)->hook.weight <= last->place.at.wave)
			pin(plan, last, *step);
	free(users.items);
}

void pin_needs(struct plan *plan)
{
	pin_predecessors(plan);
	plan_visit_needs(plan, FINDING_PINNED_NEED, is_pre_sync_pod, NULL, pin);
}
