/*
 * Argo CD cannot tell an install from an upgrade, so a pre-upgrade Job also runs
 * on the first sync, when what it expects to find does not exist yet.
 */
#include "passes/passes.h"

struct search {
	struct walk *walk;
	struct earliest *named; /* applied steps, by the token of their name alone */
};

static bool runs_before_upgrade_only(const struct step *step)
{
	if (!step_is_applied(step) || !step_was_helm_hook(step))
		return false;
	return !step->place.is_fixed && (step->hook.events & PRE_EVENTS) == PRE_UPGRADE;
}

/* Accounts, rights and settings may stay early: nothing happens until a pod uses them. */
static bool is_candidate(const struct step *step)
{
	return runs_before_upgrade_only(step) && step->place.at.wave < 0 &&
	       !step->resource->row->is_passive;
}

static bool is_also_post_install(const struct step *step)
{
	return runs_before_upgrade_only(step) && step->hook.role == ROLE_TASK &&
	       step->hook.events & POST_INSTALL;
}

/* After the ordinary resources it would undo their work, or find the new values. */
static bool must_stay_ahead(const struct step *step)
{
	return activity_shows(step, SIGN_STOPS_WORKLOADS | SIGN_READS_PREVIOUS);
}

/* `other`, if it is an ordinary resource that the Job would miss. */
static const struct step *if_missed(const struct step *job, const struct step *other)
{
	if (!other || !step_is_applied(other) || other->hook.role != ROLE_ORDINARY)
		return NULL;
	return step_precedes(job, other) ? other : NULL;
}

/* The first ordinary resource among `names`. */
static const struct step *find_named(const struct search *search, const struct step *job,
				     struct token_set names)
{
	const struct step *found = NULL;

	VEC_EACH(name, &names)
		found = earlier_step(found, if_missed(job, earliest_find(search->named,
									 number_key(*name), job)));
	return found;
}

static const struct step *find_called(const struct search *search, const struct step *job)
{
	/* A script that checks for the object survives its absence. */
	if (!job->activity || activity_shows(job, SIGN_CHECKS_FIRST))
		return NULL;

	const struct step *found = find_named(search, job, job->activity->commands.targets);

	VEC_EACH(host, &job->activity->hosts)
		found = earlier_step(
			found, if_missed(job, earliest_find(search->named,
							    name_token_key(host->name), job)));
	return found;
}

static const struct step *find_ordinary_need(const struct search *search, const struct step *job)
{
	const struct step *found = NULL;

	if (job->hook.role != ROLE_TASK)
		return NULL;
	WALK_NEEDS(need, search->walk, job, 0)
		found = earlier_step(found, if_missed(job, need));
	return found ? found : find_called(search, job);
}

/* Beside the ordinary resources, it would delete what the sync has just applied. */
static bool deletes_ordinary(const struct search *search, const struct step *hook)
{
	return hook->activity && find_named(search, hook, hook->activity->commands.deleted);
}

/* To delete or label what is not there fails, unless the script allows for it. */
static const struct step *find_cleaned_up(const struct search *search, const struct step *job)
{
	if (!job->activity || activity_shows(job, SIGN_CHECKS_FIRST | SIGN_TOLERATES_FAILURE))
		return NULL;
	return earlier_step(find_named(search, job, job->activity->commands.deleted),
			    find_named(search, job, job->activity->commands.labelled));
}

static struct fault missing_object(struct plan *plan, const struct step *job,
				   const struct step *object)
{
	return (struct fault){
		FINDING_UPGRADE_ONLY_TASK, job, object,
		.text = plan_say(
			plan, "a first sync also runs it, before %s/%s exists, and may not finish",
			STEP_ARG(object))
	};
}

static bool delay(struct plan *plan, const struct step *step, const struct step *other,
		  const char *text)
{
	struct fault fault = { FINDING_UPGRADE_ONLY_TASK, step, other, .corrected = text };

	fault.when = AT_UPGRADE;
	fault.harm = step->hook.role == ROLE_TASK ? HARM_REMAINS : HARM_POSSIBLE;
	return plan_move(plan, fault, SYNC_WAVE(0));
}

static bool delay_for_need(struct plan *plan, const struct search *search, const struct step *hook)
{
	const struct step *need = find_ordinary_need(search, hook);

	return need && delay(plan, hook, need,
			     plan_say(plan,
				      "it now runs beside the workloads, so on an upgrade new pods "
				      "can start before it has finished: it needs %s/%s, which a "
				      "first sync does not have yet",
				      STEP_ARG(need)));
}

static void delay_from_first_need(struct plan *plan, const struct search *search,
				  const step_list *hooks)
{
	const struct step *first_moved = NULL;

	EACH_IN(hook, hooks) {
		bool has_moved = delay_for_need(plan, search, hook);

		if (!has_moved && first_moved)
			delay(plan, hook, first_moved,
			      plan_say(plan,
				       "it now runs beside the workloads, as %s/%s does, so on an "
				       "upgrade new pods can start before it has finished",
				       STEP_ARG(first_moved)));
		if (has_moved && !first_moved)
			first_moved = hook;
	}
}

static void keep_ahead(struct plan *plan, const struct search *search, const step_list *hooks)
{
	EACH_IN(hook, hooks) {
		const struct step *need = find_ordinary_need(search, hook);

		if (need || (must_stay_ahead(hook) && !activity_shows(hook, SIGN_CHECKS_FIRST)))
			PLAN_REPORT(plan, FINDING_UPGRADE_ONLY_TASK, hook, need,
				    .text = "an upgrade needs it ahead of wave 0, but a first sync "
					    "also runs it there, with nothing installed, and may "
					    "not finish");
	}
}

static bool move_ahead(struct plan *plan, const struct step *job)
{
	struct fault fault = { FINDING_UPGRADE_ONLY_TASK, job, .harm = HARM_REMAINS };
	long long wave = job->hook.weight < plan->offset ? job->hook.weight - plan->offset : -1;

	fault.corrected = plan_say(plan,
				   "an upgrade needs it in wave %lld, but a first sync also runs "
				   "it there, with nothing installed, and may not finish",
				   wave);
	return plan_move(plan, fault, SYNC_WAVE(wave));
}

static void check_both_sides(struct plan *plan, const struct step *job)
{
	if (must_stay_ahead(job) && move_ahead(plan, job))
		return;
	PLAN_REPORT(plan, FINDING_UPGRADE_ONLY_TASK, job,
		    .text = "it runs beside the workloads, so on an upgrade new pods can start "
			    "before it has finished: it is also a post-install hook");
}

/* A Namespace is named only as a place, and an install Job may have brought the CRDs. */
static struct earliest *index_by_name(struct plan *plan)
{
	struct earliest *named = plan_index(plan);
	bool has_crd_job = false;

	ALL_STEPS(step, plan)
		has_crd_job |=
			step->hook.events & PRE_INSTALL && activity_shows(step, SIGN_HANDLES_CRDS);
	ALL_STEPS(step, plan) {
		bool is_there =
			step_is(step, KIND_NAMESPACE) || (has_crd_job && step_is(step, KIND_CRD));

		if (step_is_applied(step) && !is_there)
			earliest_add(named, name_token_key(step->resource->name), step);
	}
	return named;
}

/* They keep their order, so they stay or go together. */
static void place_together(struct plan *plan, const step_list *hooks)
{
	struct search search = { plan_walk(plan), index_by_name(plan) };
	bool any_must_stay = false, any_deletes = false;

	EACH_IN(hook, hooks) {
		any_must_stay |= must_stay_ahead(hook);
		any_deletes |= deletes_ordinary(&search, hook);
	}
	if (any_must_stay || any_deletes)
		keep_ahead(plan, &search, hooks);
	else
		delay_from_first_need(plan, &search, hooks);
	EACH_IN(hook, hooks) {
		const struct step *object = find_cleaned_up(&search, hook);

		if (object && !finding_set_has(&hook->reported, FINDING_UPGRADE_ONLY_TASK))
			plan_report(plan, missing_object(plan, hook, object));
	}
}

/* A Job that is post-install too is a matter for runs-too-early. */
static bool is_left_in_pre_sync(const struct step *step)
{
	return step_is_running_task(step) && step_is_upgrade_only(step) &&
	       step->place.mode == OUTPUT_AS_IS;
}

/* What a field of its pod needs is a matter for late-need. */
static void check_unconverted(struct plan *plan, const step_list *jobs)
{
	struct search search = { .named = index_by_name(plan) };

	EACH_IN(job, jobs) {
		const struct step *called = find_called(&search, job);

		if (!called)
			called = find_cleaned_up(&search, job);
		if (called)
			plan_report_unconverted(plan, missing_object(plan, job, called));
	}
}

void upgrade_only_task(struct plan *plan)
{
	if (!plan_runs_every_task(plan))
		return;

	const step_list *unconverted = plan_steps(plan, is_left_in_pre_sync);

	if (unconverted->len)
		check_unconverted(plan, unconverted);
	if (plan_holds_jobs(plan))
		return;

	const step_list *hooks = plan_steps_for(plan, FINDING_UPGRADE_ONLY_TASK, is_candidate);

	if (hooks->len)
		place_together(plan, hooks);
	EACH_STEP(job, plan, is_also_post_install)
		check_both_sides(plan, job);
}

static bool is_unheld_job(const struct step *step)
{
	return step_is_running_task(step) && step_is_upgrade_only(step) && !step->place.is_held &&
	       step->place.mode == OUTPUT_SYNC_HOOK && !step->place.by;
}

/* Beside gates such a Job stays ahead, where Argo CD alone has it. */
void upgrade_only_task_left(struct plan *plan)
{
	const step_list *jobs = plan_steps(plan, is_unheld_job);

	if (!plan_holds_jobs(plan) || !jobs->len)
		return;

	struct search search = { .named = index_by_name(plan) };

	EACH_IN(job, jobs) {
		const struct step *called = find_called(&search, job);
		const struct step *missed = called ? called : find_cleaned_up(&search, job);

		if (!missed)
			continue;

		const struct step *server =
			step_is(missed, KIND_SERVICE) ? plan_server_of(plan, missed) : NULL;
		struct fault fault = missing_object(plan, job, missed);

		if (called)
			fault.remedy = (struct remedy){
				BY_PUTTING_FIRST(server ? server : called),
				.help = "if an upgrade may change that before this Job runs, put "
					"it first; all else still waits for the Job"
			};
		plan_report(plan, fault);
	}
}
