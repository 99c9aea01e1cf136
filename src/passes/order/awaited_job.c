/*
 * Helm starts post hooks without waiting for workloads. Argo CD waits for them to be
 * healthy, so a workload that waits for such a Job never lets it start.
 */
#include "passes/passes.h"
#include "plan/crd_installers.h"
#include "plan/hold.h"
#include "plan/names.h"

/* What the index files steps under, each but the last three with the token of a name. */
enum clue {
	NAMED_BY_INIT = 1,
	LACKS_SECRET,
	MAKES_SECRET,
	SERVICE,
	RUNS_IMAGE,
	UNREADY_BEHIND, /* a Service that reaches pods before they are ready */
	LACKS_CRD_OF,	/* a Job, by its index in place of a token */
	PROBED_WITH_SECRET,
	DATABASE,
	WAITS_FOR_MIGRATIONS,
	MIGRATION
};

struct awaited {
	const struct step *job;
	const struct step *waiter; /* NULL if only a rule says so */
	struct sync_position at;   /* of the waiter */
	const char *how;
};

static struct key clue_key(enum clue clue, uint64_t token)
{
	return number_key(hash_mix(clue, token));
}

static bool is_workload(const struct step *step)
{
	return step_starts_pods(step) &&
	       (step->hook.role == ROLE_ORDINARY || step->hook.role == ROLE_LASTING);
}

static bool may_be_awaited(const struct step *step)
{
	return step_is_running_task(step) && step->hook.role != ROLE_ORDINARY &&
	       !step_repeats_pre_install(step);
}

static void index_workload(struct plan *plan, struct earliest *index, const struct step *workload)
{
	const struct evidence *evidence = workload->resource->evidence;

	VEC_EACH(word, &evidence->init_tokens)
		earliest_add(index, clue_key(NAMED_BY_INIT, *word), workload);
	VEC_EACH(image, &evidence->images)
		earliest_add(index, clue_key(RUNS_IMAGE, *image), workload);
	if (evidence->waits_for_migrations)
		earliest_add(index, number_key(WAITS_FOR_MIGRATIONS), workload);
	EACH_LINK(link, workload, LINK_NEEDS) {
		if (!link_needs(link, &KIND_SECRET))
			continue;

		uint64_t name = token_of_name(link->name);

		if (!plan_has_secret(plan, workload, link->name))
			earliest_add(index, clue_key(LACKS_SECRET, name), workload);
		if (workload->resource->pod->is_probed)
			earliest_add(index, clue_key(PROBED_WITH_SECRET, name), workload);
	}
}

/* A Job that cannot start without a Secret is not the one that makes it. */
static void index_job(struct earliest *index, const struct step *job)
{
	VEC_EACH(word, &job->activity->commands.tokens)
		if (earliest_find(index, clue_key(LACKS_SECRET, *word), job) &&
		    !step_needs_token(job, &KIND_SECRET, *word))
			earliest_add(index, clue_key(MAKES_SECRET, *word), job);
	if (activity_shows(job, SIGN_MIGRATES))
		earliest_add(index, number_key(MIGRATION), job);
}

static void index_service(struct plan *plan, struct earliest *index, const struct step *service)
{
	uint64_t name = token_of_name(service->resource->name);
	const struct step *members = service->resource->details->reaches_unready_pods
					     ? plan_server_of(plan, service)
					     : NULL;

	earliest_add(index, clue_key(SERVICE, name), service);
	if (members && is_workload(members) && members->resource->pod->is_probed &&
	    !step_disables(members, FINDING_AWAITED_JOB))
		earliest_add(index, clue_key(UNREADY_BEHIND, name), members);
}

/* A CRD is for the whole cluster, so namespaces play no part. */
static void note_crd_user(struct earliest *index, const struct step *job, const struct step *user)
{
	uint32_t *first = table_slot(index->indices, clue_key(LACKS_CRD_OF, job->index));

	*first = earlier_step(step_at(index->steps, *first), user)->index;
}

static const struct earliest *index_release(struct plan *plan)
{
	struct earliest *index = plan_index(plan);
	const step_list *installers = crd_installers(plan);

	EACH_STEP_FOR(workload, plan, FINDING_AWAITED_JOB, is_workload)
		index_workload(plan, index, workload);
	ALL_STEPS(step, plan) {
		const struct step *installer = crd_installer_of(plan, installers, step);

		if (installer && step->place.group != POST_HOOKS &&
		    installer->place.group == POST_HOOKS)
			note_crd_user(index, installer, step);
		if (step_is(step, KIND_SERVICE))
			index_service(plan, index, step);
		if (step_made_service(step) ||
		    (step_is(step, KIND_SERVICE) && step->resource->evidence->serves_data))
			earliest_add(index, number_key(DATABASE), step);
		if (step_is_running_task(step))
			index_job(index, step);
	}
	return index;
}

static const struct step *find_waiter_by_name(const struct earliest *index, const struct step *job)
{
	uint64_t name = token_of_name(job->resource->name);
	const struct step *waiter = earliest_find(index, clue_key(NAMED_BY_INIT, name), job);

	if (!waiter || !earliest_find(index, clue_key(SERVICE, name), job))
		return waiter;
	/* The word is also a Service's name, so it is a host unless Jobs are spoken of. */
	return waiter->resource->evidence->init_names_jobs ? waiter : NULL;
}

static const struct step *find_waiter_for_migration(const struct earliest *index,
						    const struct step *job)
{
	if (!activity_shows(job, SIGN_MIGRATES))
		return NULL;

	const struct step *first = earliest_find(index, number_key(MIGRATION), job);

	/* If an earlier Job migrates, a post-upgrade one is not what an install waits for. */
	if (!(job->hook.events & POST_INSTALL) && step_precedes(first, job))
		return NULL;
	return earliest_find(index, number_key(WAITS_FOR_MIGRATIONS), job);
}

static const struct step *find_waiter_for_secret(const struct earliest *index,
						 const struct step *job)
{
	const struct step *waiter = NULL;

	VEC_EACH(word, &job->activity->commands.tokens)
		if (earliest_find(index, clue_key(MAKES_SECRET, *word), job) == job)
			waiter = earlier_step(
				waiter, earliest_find(index, clue_key(LACKS_SECRET, *word), job));
	return waiter;
}

/* Only a Job that forms the cluster has a reason to call members that are not ready. */
static const struct step *find_unready_members(const struct earliest *index, const struct step *job)
{
	const struct step *waiter = NULL;

	if (!(job->hook.events & POST_INSTALL) || job->place.group != POST_HOOKS ||
	    activity_shows(job, SIGN_MAKES_CERTIFICATE))
		return NULL;
	VEC_EACH(service, &job->activity->commands.member_services)
		waiter = earlier_step(
			waiter, earliest_find(index, clue_key(UNREADY_BEHIND, *service), job));
	return waiter;
}

static const struct step *find_waiter_for_crd(const struct earliest *index, const struct step *job)
{
	return step_at(index->steps, table_get(index->indices, clue_key(LACKS_CRD_OF, job->index)));
}

/* The database is outside the release, so the Job has nothing to wait for itself. */
static const struct step *find_waiter_for_tables(const struct earliest *index,
						 const struct step *job)
{
	const struct step *waiter = NULL;

	if (!job->place.is_held || job->hook.events != POST_INSTALL ||
	    !activity_shows(job, SIGN_SETS_UP_SCHEMA) ||
	    earliest_find(index, number_key(DATABASE), job))
		return NULL;
	VEC_EACH(host, &job->activity->hosts)
		if (earliest_find(index, clue_key(SERVICE, token_of_name(host->name)), job))
			return NULL;
	EACH_LINK(link, job, LINK_NEEDS)
		if (link_needs(link, &KIND_SECRET))
			waiter = earlier_step(waiter,
					      earliest_find(index,
							    clue_key(PROBED_WITH_SECRET,
								     token_of_name(link->name)),
							    job));
	return waiter;
}

static const struct {
	const struct step *(*find)(const struct earliest *, const struct step *);
	const char *how;
} ways_to_wait[] = {
	{ find_waiter_by_name, "names it in an init container" },
	{ find_waiter_for_migration, "waits for migrations" },
	{ find_waiter_for_secret, "needs a Secret that it makes" },
	{ find_unready_members, "has members that it calls before they are ready" },
	{ find_waiter_for_crd, "needs a CRD that it installs" },
	{ find_waiter_for_tables, "uses the database whose tables it makes" },
};

static bool runs_an_image_of_the_app(const struct earliest *index, const struct step *job)
{
	VEC_EACH(image, &job->resource->evidence->images)
		if (earliest_find(index, clue_key(RUNS_IMAGE, *image), job))
			return true;
	return false;
}

static bool is_said_to_be_awaited(const struct earliest *index, const struct step *job)
{
	/* A migration that gates upgrades is also what the pods of an install wait for. */
	bool is_presumed = job->copy_of && job->hook.events & POST_INSTALL &&
			   activity_shows(job, SIGN_SETS_UP_SCHEMA) &&
			   runs_an_image_of_the_app(index, job);

	if (!step_was_helm_hook(job) || !(job->hook.events & POST_EVENTS))
		return false;
	return is_presumed || rules_choice(job->rules, RULE_AWAITED) == ANSWER_YES;
}

/* It is at the Job's own position if nothing waits. */
static struct awaited find_wait(const struct earliest *index, const struct step *job)
{
	struct awaited wait = { .job = job, .at = job->place.at };

	if (rules_choice(job->rules, RULE_AWAITED) == ANSWER_NO)
		return wait;
	ARRAY_EACH(way, ways_to_wait) {
		const struct step *waiter = way->find(index, job);

		if (waiter && step_is_before(waiter, wait.at))
			wait = (struct awaited){ job, waiter, waiter->place.at, way->how };
	}
	if (!wait.waiter && is_said_to_be_awaited(index, job))
		wait.at = SYNC_WAVE(0);
	return wait;
}

/* Helm does not wait for a hook that is a workload, so that may as well start later. */
static void delay_hook_workload(struct plan *plan, struct awaited *wait)
{
	struct sync_position to =
		wait->job->place.group == POST_HOOKS ? SYNC_WAVE(0) : wait->job->place.at;
	struct fault fault = { FINDING_AWAITED_JOB, wait->waiter, .other = wait->job };

	if (!wait->waiter || wait->waiter->hook.role != ROLE_LASTING)
		return;
	fault.corrected = plan_say(plan, "it moves to wave %lld, because it waits for %s/%s",
				   to.wave, STEP_ARG(wait->job));
	if (step_is_before(wait->waiter, to))
		plan_move(plan, fault, to);
	wait->at = wait->waiter->place.at;
}

static bool advance(struct plan *plan, const struct awaited *wait)
{
	struct fault fault = { FINDING_AWAITED_JOB, wait->job, wait->waiter,
			       .harm = HARM_BLOCKS_SYNC, .remedy = { BY_WAVE(wait->at.wave) } };
	const char *cause = "workloads wait for it";

	fault.text = "workloads wait for it, but it starts only once they are healthy, so the sync "
		     "hangs";
	if (wait->waiter) {
		cause = plan_say(plan, "%s/%s %s", STEP_ARG(wait->waiter), wait->how);
		fault.text = plan_say(
			plan, "%s, but it starts only once that is healthy, so the sync hangs",
			cause);
	}
	fault.corrected =
		plan_say(plan, "it runs in wave %lld, because %s; if it fails, the sync hangs",
			 wait->at.wave, cause);
	if (wait->job->place.group != POST_HOOKS) {
		plan_report(plan, fault);
		return false;
	}
	if (!wait->waiter && plan_can_move(plan, wait->job))
		fault.rule = wait->job->rules->last[RULE_AWAITED];
	return plan_move(plan, fault, wait->at);
}

static bool is_post_hook(const struct step *step)
{
	return step_is_applied(step) && step->place.group == POST_HOOKS;
}

static int by_weight_falling(const struct step *a, const struct step *b)
{
	if (a->hook.weight != b->hook.weight)
		return COMPARE(b->hook.weight, a->hook.weight);
	return step_compare(a, b);
}

/* For each operation, the earliest of the awaited Jobs so far that run in it. */
struct leaders {
	const struct step *at_install, *at_upgrade;
};

static void join(struct plan *plan, const struct step *hook, const struct step *leader)
{
	if (!leader || !step_precedes(leader, hook))
		return;

	struct fault fault = { FINDING_AWAITED_JOB, hook, .other = leader };

	fault.corrected = plan_say(
		plan, "it joins wave %lld, because it must not come after %s/%s, which is awaited",
		leader->place.at.wave, STEP_ARG(leader));
	plan_move(plan, fault, leader->place.at);
}

static void follow(struct plan *plan, struct table *taken, const struct step *hook,
		   struct leaders leaders)
{
	bool differs = !leaders.at_install != !leaders.at_upgrade &&
		       step_precedes(earlier_step(leaders.at_install, leaders.at_upgrade), hook);
	const struct step *upgrade_run = differs ? hold_as_two_runs(plan, taken, hook) : NULL;

	if (upgrade_run)
		join(plan, upgrade_run, leaders.at_upgrade);
	join(plan, hook,
	     earlier_step(step_runs_at(hook, ON_INSTALL) ? leaders.at_install : NULL,
			  step_runs_at(hook, ON_UPGRADE) && !upgrade_run ? leaders.at_upgrade
									 : NULL));
}

/* What Helm ran before an awaited Job cannot come after it. */
static void move_predecessors(struct plan *plan, step_list *moved)
{
	step_list *hooks = plan_steps_for(plan, FINDING_AWAITED_JOB, is_post_hook);
	struct table *taken = names_taken(plan);
	struct leaders leaders = { 0 };
	size_t next = 0;

	steps_sort(moved, by_weight_falling);
	steps_sort(hooks, by_weight_falling);
	EACH_IN(hook, hooks) {
		for (; next < moved->len && moved->items[next]->hook.weight >= hook->hook.weight;
		     next++) {
			const struct step *job = moved->items[next];

			if (step_runs_at(job, ON_INSTALL))
				leaders.at_install = earlier_step(leaders.at_install, job);
			if (step_runs_at(job, ON_UPGRADE))
				leaders.at_upgrade = earlier_step(leaders.at_upgrade, job);
		}
		follow(plan, taken, hook, leaders);
	}
}

void awaited_job(struct plan *plan)
{
	const step_list *jobs = plan_steps_for(plan, FINDING_AWAITED_JOB, may_be_awaited);

	if (!jobs->len)
		return;

	const struct earliest *index = index_release(plan);
	VEC(struct awaited) *waits = plan_vector(plan);
	step_list *moved = plan_list(plan);

	EACH_IN(job, jobs) {
		struct awaited wait = find_wait(index, job);

		delay_hook_workload(plan, &wait);
		if (sync_position_compare(wait.at, job->place.at) < 0)
			VEC_PUSH(waits, wait);
	}
	VEC_EACH(wait, waits)
		if (advance(plan, wait))
			VEC_PUSH(moved, wait->job);
	if (moved->len)
		move_predecessors(plan, moved);
}
