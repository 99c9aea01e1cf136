/* A wave must be healthy before the next starts, so nothing can wait for a later wave. */
#include "passes/early_job.h"
#include "passes/passes.h"

struct puller {
	struct plan *plan;
	struct walk *walk;
	step_list *users;      /* whose needs are yet to be pulled */
	bool moves_everything; /* and not only where a hook is concerned */
	bool is_quiet;	       /* since it will be run again */
};

/* Dependents of one class get the same answer, so only the earliest of each class is checked. */
enum user_class {
	BEFORE_UPGRADE,
	AFTER_UPGRADE,
	OTHER_PHASE_BY_RULE,
	OTHER_PHASE,
	FORMER_HOOK,
	CRON_JOB,
	ORDINARY_BY_RULE,
	ORDINARY,
};

static bool runs_only_before_upgrade(const struct plan *plan, const struct step *user)
{
	if (plan->options.operation == OPERATION_UPGRADE)
		return user->hook.events & PRE_UPGRADE || user->hook.role == ROLE_ARGO_HOOK;
	if (user->place.is_held && user->hook.events & PRE_UPGRADE)
		return true;
	/* A Secret that came before it would have its new value already. */
	return user->place.mode != OUTPUT_AS_IS && step_is_upgrade_only(user) &&
	       activity_shows(user, SIGN_READS_PREVIOUS);
}

static enum user_class class_of(const struct plan *plan, const struct step *user)
{
	if (runs_only_before_upgrade(plan, user))
		return BEFORE_UPGRADE;
	if (step_is_held_for_upgrade(user))
		return AFTER_UPGRADE;
	if (user->place.at.phase != PHASE_SYNC)
		return user->place.by ? OTHER_PHASE_BY_RULE : OTHER_PHASE;
	if (user->place.pulls_dependencies)
		return FORMER_HOOK;
	if (step_is(user, KIND_CRON_JOB))
		return CRON_JOB;
	return user->place.by ? ORDINARY_BY_RULE : ORDINARY;
}

static long long wave_for_user(const struct plan *plan, const struct step *user,
			       const struct step *need)
{
	bool would_follow = need->place.pulls_dependencies && plan_can_move(plan, need);

	/* A post hook follows its user into the Sync phase, so the user need not go that late. */
	if (user->place.at.phase == PHASE_PRE && need->place.at.wave > 0 && would_follow)
		return 0;
	return need->place.at.wave;
}

static void report_late(struct plan *plan, const struct step *user, const struct step *need)
{
	bool by_rule = user->place.by || need->place.by;
	struct fault fault = { FINDING_LATE_NEED, user, need, .harm = HARM_BLOCKS_SYNC,
			       .remedy = { BY_WAVE(wave_for_user(plan, user, need)) } };

	/* A CronJob's pod can wait without holding up the sync. */
	if (step_is(user, KIND_CRON_JOB) || step_disables(need, FINDING_LATE_NEED))
		return;
	/* Nor does a custom resource for which Argo CD has no health check. */
	if (step_is_custom(user) && !user->resource->pod && !user->resource->is_task &&
	    user->resource->health == HEALTH_AT_ONCE)
		return;
	if (user->resource->is_task)
		fault.remedy = early_job_remedy(plan, user, need, NULL);
	/* What is deleted after use is missing again the next time. */
	if (need->place.is_hook && need->hook.policies & ON_SUCCESS)
		fault.when = AT_EVERY_SYNC;
	if (!by_rule && need->place.mode == OUTPUT_ORDINARY)
		fault.rule = need->rules->last[RULE_HOOKS];
	if (!by_rule && step_is_upgrade_only(user) && need->hook.role == ROLE_ORDINARY) {
		fault.id = FINDING_UPGRADE_ONLY_TASK;
		fault.text = plan_say(plan,
				      "it also runs on the first sync, before %s/%s exists, so "
				      "that sync cannot finish",
				      STEP_ARG(need));
		if (!plan_keeps_hook(plan, user) && !plan_holds_jobs(plan))
			fault.remedy.type = REMEDY_USUAL;
	} else {
		fault.text = plan_say(
			plan, "it needs %s/%s, which comes later, so a first sync cannot finish",
			STEP_ARG(need));
	}
	plan_report(plan, fault);
}

/* Before an upgrade, all exists already but the hooks that are deleted after use. */
static bool exists_already(const struct puller *puller, const struct step *user,
			   const struct step *need)
{
	enum need_reason reason = puller->walk->reason;

	if (reason != NEED_REFERENCE && reason != NEED_RIGHTS)
		return false;
	/* This upgrade may bring it. Settings keep their old values, as under Helm. */
	if (user->place.is_held && need->resource->row->gives_access)
		return false;
	if (need->hook.role == ROLE_HELPER)
		return false;
	return runs_only_before_upgrade(puller->plan, user) ||
	       (step_is_held_for_upgrade(user) && need->resource->health == HEALTH_CONSUMER);
}

/* Once upgrade-order has parted them, only a rule puts a database ahead of such a Job. */
static bool would_upgrade_too_early(const struct puller *puller, const struct step *user,
				    const struct step *need)
{
	return !puller->is_quiet && plan_holds_jobs(puller->plan) && step_is_workload(need) &&
	       step_precedes_upgrades(user) && !user->place.by &&
	       !step_disables(user, FINDING_UPGRADE_ORDER) &&
	       !step_disables(need, FINDING_UPGRADE_ORDER);
}

/* Returns whether the need was moved. */
static bool pull(const struct puller *puller, const struct step *user, const struct step *need)
{
	struct fault fault = { FINDING_LATE_NEED, need, .other = user };

	if (!step_is_applied(need) || !step_precedes(user, need) ||
	    exists_already(puller, user, need))
		return false;
	if (would_upgrade_too_early(puller, user, need)) {
		walk_prune(puller->walk);
	} else if (puller->moves_everything || user->place.pulls_dependencies ||
		   need->place.pulls_dependencies) {
		fault.corrected =
			plan_say(puller->plan, "it moves to wave %lld, because %s/%s needs it",
				 user->place.at.wave, STEP_ARG(user));
		if (plan_move(puller->plan, fault, user->place.at))
			return true;
	}
	if (!puller->is_quiet)
		report_late(puller->plan, user, need);
	return false;
}

static void pull_for(struct puller *puller, const struct step *first)
{
	puller->users->len = 0;
	VEC_PUSH(puller->users, first);
	EACH_IN(user, puller->users) {
		WALK_NEEDS(need, puller->walk, user, class_of(puller->plan, user)) {
			/* A hook that an ordinary resource pulls ahead then pulls its own needs. */
			if (pull(puller, user, need) && need->place.pulls_dependencies &&
			    !user->place.pulls_dependencies) {
				walk_prune(puller->walk);
				VEC_PUSH(puller->users, need);
			}
		}
	}
}

static void pull_for_all(struct puller puller, step_filter is_user)
{
	puller.walk = plan_walk(puller.plan);
	puller.users = plan_list(puller.plan);
	EACH_STEP_FOR(user, puller.plan, FINDING_LATE_NEED, is_user)
		pull_for(&puller, user);
}

/* A ServiceAccount or a binding is healthy as it is. Only a pod misses what those need. */
static bool can_be_blocked(const struct step *step)
{
	if (!step_is_applied(step) || !step->resource->links.len)
		return false;
	return !step->resource->row->is_passive || step_is(step, KIND_SECRET);
}

void late_need(struct plan *plan)
{
	pull_for_all((struct puller){ .plan = plan }, can_be_blocked);
}

void late_need_before_rules(struct plan *plan)
{
	if (plan->options.matcher->anchors.len)
		pull_for_all((struct puller){ plan, .is_quiet = true }, can_be_blocked);
}

static bool is_database(const struct step *step)
{
	return step_is_tracked(step) && step->resource->row->is_database;
}

/* Its Secret may be needed, and no other workload makes anything. */
void late_need_of_databases(struct plan *plan)
{
	if (plan_holds_jobs(plan) && plan_steps(plan, is_database)->len)
		pull_for_all((struct puller){ plan, .is_quiet = true }, can_be_blocked);
}

void late_need_in_pulumi(struct plan *plan)
{
	pull_for_all((struct puller){ plan, .moves_everything = true }, step_is_applied);
}
