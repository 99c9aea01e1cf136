/* Helm waits only for Jobs and Pods. Argo CD waits for every resource of a wave to be healthy. */
#include "passes/passes.h"

static bool is_waited_for(const struct step *step)
{
	enum health health = step->resource->health;

	if (!step_is_applied(step) || !step_was_helm_hook(step) || step->resource->is_task)
		return false;
	if (resource_next_link(step->resource, NULL, LINK_SERVED_BY))
		return true;
	return health != HEALTH_AT_ONCE && health != HEALTH_LAST_RUN;
}

static const struct step *last_target(struct plan *plan, const struct step *step)
{
	const struct step *last = NULL;

	EACH_LINK(link, step, LINK_SERVED_BY) {
		struct link anywhere = { link->kind, link->name, "", .type = link->type };
		const struct step *target = plan_target(plan, step, link);

		/* Waiting needlessly costs nothing, and a render may be for another namespace. */
		if (!target)
			target = plan_target(plan, step, &anywhere);
		if (target)
			last = later_step(later_step(last, target), plan_server_of(plan, target));
	}
	return last;
}

/* It cannot go past `user`: the first pod that needs it, or itself if it has to stay. */
static void delay(struct plan *plan, const struct step *user, struct fault fault,
		  struct sync_position to)
{
	fault.remedy = (struct remedy){ BY_WAVE(to.wave) };
	fault.is_about_health = true;
	if (!step_is_before(fault.step, to))
		return;
	if (user && step_is_before(user, to))
		plan_report(plan, fault);
	else
		plan_move(plan, fault, to);
}

static void wait_for(struct plan *plan, const struct step *step, const struct step *target,
		     const struct step *user)
{
	struct fault fault = { FINDING_EARLY_HEALTH, step, .other = target };

	fault.text = plan_say(
		plan, "it is not healthy without %s/%s, which comes later, so its wave hangs",
		STEP_ARG(target));
	fault.corrected =
		plan_say(plan, "it moves to wave %lld, since it is not healthy without %s/%s",
			 target->place.at.wave, STEP_ARG(target));
	delay(plan, user, fault, target->place.at);
}

static void follow_operator(struct plan *plan, const struct step *step, const struct step *user)
{
	struct operator_guess guess = plan_operator_of(plan, step);
	struct fault fault = { FINDING_EARLY_HEALTH, .step = step };
	struct sync_position to = SYNC_WAVE(0);

	if (guess.reason == OPERATOR_OF_SOMETHING && step_precedes(step, guess.workload))
		PLAN_REPORT(plan, FINDING_EARLY_HEALTH, step, guess.workload, .harm = HARM_POSSIBLE,
			    .remedy = { BY_WAVE(guess.workload->place.at.wave) },
			    .text = plan_say(plan,
					     "it is not healthy before its operator runs; if that "
					     "is %s/%s, its wave hangs",
					     STEP_ARG(guess.workload)));
	if (guess.reason < OPERATOR_BESIDE_CRD)
		return;
	if (guess.reason == OPERATOR_BY_NAME)
		to = guess.workload->place.at;
	fault.text = "it is not healthy before the release's own operator runs, so its wave hangs";
	fault.corrected = plan_say(
		plan, "it moves to wave %lld, since it is not healthy before its operator runs",
		to.wave);
	delay(plan, user, fault, to);
}

static void delay_unmounted_claim(struct plan *plan, const struct step *claim)
{
	struct fault fault = { FINDING_EARLY_CLAIM, .step = claim };

	fault.text = "no pod mounts it, so it may stay Pending and hang the sync";
	fault.corrected = "it moves to wave 0, since no pod mounts it and it may stay Pending";
	delay(plan, NULL, fault, SYNC_WAVE(0));
}

static bool is_ordinary_and_served(const struct step *step)
{
	return step_is_applied(step) && step->hook.role == ROLE_ORDINARY &&
	       !step->resource->row->is_healthy_unserved &&
	       resource_next_link(step->resource, NULL, LINK_SERVED_BY);
}

/* The chart's own waves are only reported. It follows what hook2wave has placed. */
static void check_ordinary(struct plan *plan, const struct step *step)
{
	const struct step *last = NULL;

	EACH_LINK(link, step, LINK_SERVED_BY) {
		const struct step *target = plan_target(plan, step, link);

		last = later_step(last, target);
		/* The API server calls it, where others only look it up. */
		if (target && step->resource->row->ca_bundle)
			last = later_step(last, plan_server_of(plan, target));
	}
	if (last)
		wait_for(plan, step, last,
			 last->place.writes_wave && !last->place.by ? NULL : step);
}

void early_health(struct plan *plan)
{
	EACH_STEP(step, plan, is_ordinary_and_served)
		check_ordinary(plan, step);

	const step_list *steps = plan_steps(plan, is_waited_for);

	if (!steps->len)
		return;

	const struct step **first_users = plan_first_users(plan, step_runs_pods);

	EACH_IN(step, steps) {
		const struct step *user = first_users[step->index],
				  *target = last_target(plan, step);

		if (target)
			wait_for(plan, step, target, user);
		if (step->resource->health == HEALTH_OPERATOR)
			follow_operator(plan, step, user);
		if (step->resource->health == HEALTH_CONSUMER && !user)
			delay_unmounted_claim(plan, step);
	}
}
