/* PreSync comes before every wave, so what comes before a PreSync Job must stay in PreSync too. */
#include "passes/passes.h"

static bool is_pre_sync_pod(const struct step *step)
{
	return step_runs_pods(step) && step->place.at.phase == PHASE_PRE;
}

static bool can_pin(const struct step *need)
{
	if (!step_is_applied(need) || !step_was_helm_hook(need) || need->place.mode == OUTPUT_AS_IS)
		return false;
	if (need->place.by || rules_hooks(need->rules) != HOOKS_AUTO) /* A rule has placed it. */
		return false;
	return argo_phase(resource_value(need->resource, HELM_HOOK), NULL) == PHASE_PRE;
}

static void pin(struct plan *plan, const struct step *user, const struct step *need)
{
	struct fault fault = { FINDING_PINNED_NEED, need, user, .harm = HARM_POSSIBLE };

	if (!can_pin(need))
		return;
	if (need->hook.role == ROLE_LASTING && step_is_deleted_by_sync(need)) {
		fault.harm = HARM_REMAINS;
		fault.corrected = plan_say(plan,
					   "it stays a Helm hook, deleted and created again on "
					   "every sync, because %s/%s runs in PreSync and needs it",
					   STEP_ARG(user));
	} else {
		fault.corrected =
			plan_say(plan, "it stays in PreSync, because %s/%s runs there after it",
				 STEP_ARG(user));
	}
	plan_leave_as_is(plan, fault);
}

/* A Job may use a NetworkPolicy or another Job's work without any field saying so. */
static bool may_be_relied_on(const struct step *step)
{
	return step->hook.role != ROLE_LASTING || step->resource->row->acts_on_pods;
}

static void pin_predecessors(struct plan *plan)
{
	const struct step *last = NULL;

	EACH_STEP_FOR(user, plan, FINDING_PINNED_NEED, is_pre_sync_pod)
		if (user->resource->is_task)
			last = user;
	if (!last)
		return;
	ALL_STEPS(step, plan)
		if (may_be_relied_on(step) && step->hook.weight <= last->place.at.wave)
			pin(plan, last, step);
}

static void pin_server(struct plan *plan, const struct step *job, const struct link *host,
		       struct walk *walk)
{
	const struct step *service = plan_target(plan, job, host);
	const struct step *server = plan_host_of(plan, job, host);

	/* Alone, Argo CD takes a hook's weight for its wave. */
	if (!server || !can_pin(server) || server->hook.weight > job->place.at.wave)
		return;
	pin(plan, job, server);
	pin(plan, job, service);
	WALK_NEEDS(need, walk, server, 0)
		pin(plan, job, need);
}

static void pin_servers(struct plan *plan)
{
	const step_list *users = plan_steps_for(plan, FINDING_PINNED_NEED, is_pre_sync_pod);
	struct walk *walk = users->len ? plan_walk(plan) : NULL;

	EACH_IN(job, users)
		if (job->activity)
			VEC_EACH(host, &job->activity->hosts)
				pin_server(plan, job, host, walk);
}

void pinned_need(struct plan *plan)
{
	pin_predecessors(plan);
	pin_servers(plan);
	plan_visit_needs(plan, FINDING_PINNED_NEED, is_pre_sync_pod, NULL, pin);
}
