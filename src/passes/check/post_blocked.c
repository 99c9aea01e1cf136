/* Argo CD waits for every wave but the last, so what may be unhealthy holds up the post hooks. */
#include "passes/passes.h"

struct obstacle {
	const char *reason; /* NULL if there is none */
	enum harm harm;
};

static bool is_helm_post_hook(const struct step *step)
{
	return step_is_applied(step) && step->place.group == POST_HOOKS && step_was_helm_hook(step);
}

static struct obstacle judge_unmounted_claim(struct plan *plan, const struct step *claim)
{
	EACH_LINK(link, claim, LINK_NEEDS) {
		const struct step *class = plan_target(plan, claim, link);

		if (!class || !step_is(class, KIND_STORAGE_CLASS))
			continue;
		if (class->resource->details->waits_for_consumer)
			return (struct obstacle){ "has no running pod, so it stays Pending",
						  HARM_LIKELY };
		return (struct obstacle){ .reason = NULL };
	}
	return (struct obstacle){ "has no running pod, so it may stay Pending", HARM_POSSIBLE };
}

static struct obstacle obstacle_of(struct plan *plan, const struct step *step, bool has_consumer)
{
	enum health health = step->resource->health;

	if (health == HEALTH_ADDRESS)
		return (struct obstacle){ "needs an address, which a cluster may never give",
					  HARM_POSSIBLE };
	if (health == HEALTH_NEVER)
		return (struct obstacle){ "is suspended", HARM_LIKELY };
	if (health == HEALTH_CONSUMER && !has_consumer)
		return judge_unmounted_claim(plan, step);
	return (struct obstacle){ .reason = NULL };
}

static void report(struct plan *plan, const struct step *step, struct obstacle obstacle,
		   long long later_wave)
{
	struct fault fault = { FINDING_POST_BLOCKED, step, .harm = obstacle.harm,
			       .remedy = { BY_WAVE(later_wave) }, .is_about_health = true };

	fault.text =
		plan_say(plan, "it %s, and post hooks wait until it is healthy", obstacle.reason);
	if (step->place.at.phase == PHASE_SYNC)
		fault.remedy = (struct remedy){ BY_RULE(plan_say(plan, "wave: %lld", later_wave)) };
	plan_report(plan, fault);
}

void post_blocked(struct plan *plan)
{
	long long last = plan_last_wave(plan, is_helm_post_hook);

	if (last <= 0)
		return;

	const struct step **consumers = plan_first_users(plan, step_starts_pods);

	ALL_STEPS(step, plan) {
		if (!step_is_applied(step) || !step_is_before(step, SYNC_WAVE(last)))
			continue;

		struct obstacle obstacle = obstacle_of(plan, step, consumers[step->index]);

		if (obstacle.reason)
			report(plan, step, obstacle, last + 1);
	}
}
