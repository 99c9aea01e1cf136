/* A wave must be healthy before the next starts, so nothing can wait for a later wave. */
#include "passes/passes.h"
#include "plan/activity.h"

struct puller {
	struct plan *plan;
	struct walk walk;
	bool moves_everything; /* and not only where a hook is concerned */
	bool is_quiet;	       /* since it will be run again */
};

/* Users of one class fare alike, so only the earliest of each has to look at a need. */
enum user_class {
	BEFORE_UPGRADE,
	OTHER_PHASE_BY_RULE,
	OTHER_PHASE,
	FORMER_HOOK,
	CRON_JOB,
	ORDINARY_BY_RULE,
	ORDINARY,
};

static enum user_class class_of(const struct plan *plan, const struct step *user)
{
	if ((plan->options.operation == OPERATION_UPGRADE || user->place.is_held) &&
	    user->hook.events & PRE_UPGRADE)
		return BEFORE_UPGRADE;
	if (plan->options.operation == OPERATION_UPGRADE && user->hook.role == ROLE_ARGO_HOOK)
		return BEFORE_UPGRADE;
	/* A Secret that came before it would have its new value already. */
	if (user->place.mode != OUTPUT_AS_IS && step_is_upgrade_only(user) &&
	    activity_shows(user, SIGN_READS_PREVIOUS))
		return BEFORE_UPGRADE;
	if (user->place.at.phase != PHASE_SYNC)
		return user->place.by ? OTHER_PHASE_BY_RULE : OTHER_PHASE;
	if (user->place.stands_for_hook)
		return FORMER_HOOK;
	if (step_is(user, KIND_CRON_JOB))
		return CRON_JOB;
	return user->place.by ? ORDINARY_BY_RULE : ORDINARY;
}

static void report_late(struct plan *plan, struct step *user, const struct step *need)
{
	bool by_rule = user->place.by || need->place.by;
	struct fault fault = {
		FINDING_LATE_NEED,
		user,
		need,
		.harm = HARM_BLOCKS_SYNC,
		.number = need->place.at.wave,
		.text = "it needs {other}, which comes later, so a first sync cannot finish"
	};

	/* A post hook follows its user into the Sync phase, so the user need not go that late. */
	if (user->place.at.phase == PHASE_PRE && fault.number > 0 && need->place.stands_for_hook &&
	    plan_can_move(plan, need))
		fault.number = 0;
	if (!by_rule && need->place.mode == OUTPUT_ORDINARY)
		fault.rule = need->rules->last[RULE_HOOKS];
	if (!by_rule && step_is_upgrade_only(user) && need->hook.role == ROLE_ORDINARY) {
		fault.id = FINDING_UPGRADE_ONLY_TASK;
		fault.text = "it also runs on the first sync, before {other} exists, so that sync "
			     "cannot finish";
		/* What stays in PreSync cannot be held. */
		if (user->place.mode == OUTPUT_AS_IS && !plan_is_as_is(plan))
			fault.remedy = &finding_remedies[FINDING_LATE_NEED];
	}
	/* A CronJob's pod can wait without holding up the sync. */
	if (!step_is(user, KIND_CRON_JOB) && !step_disables(need, FINDING_LATE_NEED))
		plan_report(plan, fault);
}

/* Returns whether the need was moved. */
static bool pull(const struct puller *puller, struct step *user, struct step *need)
{
	enum need_reason reason = puller->walk.reason;
	struct fault fault = { FINDING_LATE_NEED, need, user,
			       .corrected = "it moves to wave {number}, because {other} needs it" };

	if (!step_is_applied(need) || !step_precedes(user, need))
		return false;
	/* Before an upgrade, all but the helpers exist already. */
	if (class_of(puller->plan, user) == BEFORE_UPGRADE && need->hook.role != ROLE_HELPER &&
	    reason != NEED_NAMESPACE && reason != NEED_DEFINITION && reason != NEED_DEPENDS_ON)
		return false;
	if ((puller->moves_everything || user->place.stands_for_hook ||
	     need->place.stands_for_hook) &&
	    plan_move(puller->plan, fault, user->place.at))
		return true;
	if (!puller->is_quiet)
		report_late(puller->plan, user, need);
	return false;
}

static void pull_for(struct puller *puller, struct step *first)
{
	step_list users = { 0 };

	VEC_PUSH(&users, first);
	for (size_t i = 0; i < users.len; i++) {
		struct step *user = users.items[i];

		WALK_NEEDS(need, &puller->walk, user, class_of(puller->plan, user)) {
			/* A hook that an ordinary resource pulls ahead then pulls its own needs. */
			if (pull(puller, user, need) && need->place.stands_for_hook &&
			    !user->place.stands_for_hook) {
				walk_prune(&puller->walk);
				VEC_PUSH(&users, need);
			}
		}
	}
	free(users.items);
}

static void pull_for_all(struct puller puller, step_filter is_user)
{
	step_list users = plan_steps_for(puller.plan, FINDING_LATE_NEED, is_user);

	puller.walk = plan_walk(puller.plan);
	VEC_EACH(user, &users)
		pull_for(&puller, *user);
	walk_free(&puller.walk);
	free(users.items);
}

/* A ServiceAccount or a binding is healthy as it is. Only a pod misses what those need. */
static bool can_be_blocked(const struct step *step)
{
	return step_is_applied(step) && step->resource->links.len &&
	       (!kind_is_passive(step->resource->kind) || step_is(step, KIND_SECRET));
}

void pull_needs_ahead(struct plan *plan)
{
	pull_for_all((struct puller){ .plan = plan }, can_be_blocked);
}

void pull_needs_quietly(struct plan *plan)
{
	pull_for_all((struct puller){ plan, .is_quiet = true }, can_be_blocked);
}

void pull_all_needs_ahead(struct plan *plan)
{
	pull_for_all((struct puller){ plan, .moves_everything = true }, step_is_applied);
}
