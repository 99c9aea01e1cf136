/*
 * Helm starts post hooks without waiting for workloads. Argo CD waits for them to be
 * healthy, so a workload that waits for such a task never lets it start.
 */
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/earliest.h"

enum clue {
	NAMED_BY_INIT = 1,
	WAITS_FOR_MIGRATIONS,
	LACKS_SECRET,
	MAKES_SECRET,
	SERVICE,
	MIGRATION
};

struct wait {
	struct step *task;
	const struct step *waiter; /* NULL if only a rule says so */
	struct sync_position at;   /* of the waiter */
	const char *how;
};

typedef VEC(struct wait) waits;

static struct key sign_key(enum clue sign, uint64_t token)
{
	return number_key(hash_mix(sign, token));
}

/* A CronJob is healthy without a pod, so it holds nothing up. */
static bool is_ordinary_workload(const struct step *step)
{
	return step_runs_pods(step) && step->hook.role == ROLE_ORDINARY &&
	       !step_is(step, KIND_CRON_JOB);
}

static bool may_be_awaited(const struct step *step)
{
	return step_is_running_task(step) && step->hook.role != ROLE_ORDINARY &&
	       !(step->copy_of && step->copy_of->hook.events & PRE_INSTALL);
}

static void index_workload(struct plan *plan, struct earliest *index, const struct step *workload)
{
	const struct pod *pod = workload->resource->pod;

	VEC_EACH(word, &pod->init_tokens)
		earliest_add(index, sign_key(NAMED_BY_INIT, *word), workload);
	if (pod->waits_for_migrations)
		earliest_add(index, number_key(WAITS_FOR_MIGRATIONS), workload);
	VEC_EACH(link, &workload->resource->links)
		if (link_needs(link, &KIND_SECRET) &&
		    !graph_has_secret(&plan->graph, workload, link->name))
			earliest_add(index, sign_key(LACKS_SECRET, token_hash(str_of(link->name))),
				     workload);
}

/* A task that cannot start without a Secret is not the one that makes it. */
static void index_task(struct earliest *index, const struct step *task)
{
	struct table needed = { 0 };

	VEC_EACH(link, &task->resource->links)
		if (link_needs(link, &KIND_SECRET))
			table_add(&needed, name_token_key(link->name));
	VEC_EACH(word, &task->activity->commands.tokens)
		if (earliest_find(index, sign_key(LACKS_SECRET, *word), task) &&
		    !table_has(&needed, number_key(*word)))
			earliest_add(index, sign_key(MAKES_SECRET, *word), task);
	if (activity_shows(task, SIGN_MIGRATES))
		earliest_add(index, number_key(MIGRATION), task);
	table_free(&needed);
}

static void index_release(struct plan *plan, struct earliest *index)
{
	step_list workloads = plan_steps_for(plan, FINDING_AWAITED_JOB, is_ordinary_workload);

	plan_update_graph(plan);
	VEC_EACH(workload, &workloads)
		index_workload(plan, index, *workload);
	free(workloads.items);
	VEC_EACH(step, &plan->steps) {
		if (step_is(*step, KIND_SERVICE))
			earliest_add(index,
				     sign_key(SERVICE, token_hash(str_of((*step)->resource->name))),
				     *step);
	}
	VEC_EACH(step, &plan->steps)
		if (step_is_running_task(*step))
			index_task(index, *step);
}

static struct step *find_waiter_by_name(const struct earliest *index, const struct step *task)
{
	uint64_t name = token_hash(str_of(task->resource->name));
	struct step *waiter = earliest_find(index, sign_key(NAMED_BY_INIT, name), task);

	if (!waiter || !earliest_find(index, sign_key(SERVICE, name), task))
		return waiter;

	/* The word is also a Service's name, so it is a host unless Jobs are spoken of. */
	static const char *const job_words[] = { "job",	   "jobs",	"job-wr",
						 "job-we", "job.batch", "jobs.batch" };

	ARRAY_EACH(word, job_words)
		if (tokens_have(waiter->resource->pod->init_tokens, *word))
			return waiter;
	return NULL;
}

static struct step *find_waiter_for_migration(const struct earliest *index, const struct step *task)
{
	const struct step *first = earliest_find(index, number_key(MIGRATION), task);

	/* If an earlier task migrates, a post-upgrade one is not what an install waits for. */
	if (!activity_shows(task, SIGN_MIGRATES) ||
	    (!(task->hook.events & POST_INSTALL) && step_precedes(first, task)))
		return NULL;
	return earliest_find(index, number_key(WAITS_FOR_MIGRATIONS), task);
}

static struct step *find_waiter_for_secret(const struct earliest *index, const struct step *task)
{
	struct step *waiter = NULL;

	VEC_EACH(word, &task->activity->commands.tokens)
		if (earliest_find(index, sign_key(MAKES_SECRET, *word), task) == task)
			waiter = earlier_step(
				waiter, earliest_find(index, sign_key(LACKS_SECRET, *word), task));
	return waiter;
}

static const struct {
	struct step *(*find)(const struct earliest *, const struct step *);
	const char *how;
} signs[] = {
	{ find_waiter_by_name, "names it in an init container" },
	{ find_waiter_for_migration, "waits for migrations" },
	{ find_waiter_for_secret, "needs a Secret that it makes" },
};

static void find_wait(const struct earliest *index, struct step *task, waits *found)
{
	int answer = rules_choice(task->rules, RULE_AWAITED);
	/* A migration that gates upgrades is also what the pods of an install wait for. */
	bool is_presumed = task->copy_of && task->hook.events & POST_INSTALL &&
			   activity_shows(task, SIGN_SETS_UP_SCHEMA);
	struct wait wait = { .task = task, .at = task->place.at };

	if (answer == ANSWER_NO)
		return;
	ARRAY_EACH(sign, signs) {
		const struct step *waiter = sign->find(index, task);

		if (waiter && sync_position_compare(waiter->place.at, wait.at) < 0)
			wait = (struct wait){ task, waiter, waiter->place.at, sign->how };
	}
	if (!wait.waiter && (answer || is_presumed) && task->hook.events & POST_EVENTS &&
	    step_was_helm_hook(task))
		wait.at = SYNC_WAVE(0);
	if (sync_position_compare(wait.at, task->place.at) < 0)
		VEC_PUSH(found, wait);
}

static bool advance(struct plan *plan, const struct wait *wait)
{
	struct fault fault = { FINDING_AWAITED_JOB, wait->task,
			       wait->waiter,	    .harm = HARM_BLOCKS_SYNC,
			       .detail = wait->how, .number = wait->at.wave };

	if (wait->waiter) {
		fault.corrected = "it runs in wave {number}, because {other} {detail}; if it "
				  "fails, the sync hangs";
		fault.text = "{other} {detail}, but it starts only once that is healthy, so the "
			     "sync hangs";
	} else {
		fault.corrected = "it runs in wave {number}, because workloads wait for it; if it "
				  "fails, the sync hangs";
		fault.text = "workloads wait for it, but it starts only once they are healthy, so "
			     "the sync hangs";
	}
	if (wait->task->place.group != POST_HOOKS) {
		plan_report(plan, fault);
		return false;
	}
	if (!wait->waiter && plan_can_move(plan, wait->task))
		fault.rule = wait->task->rules->last[RULE_AWAITED];
	return plan_move(plan, fault, wait->at);
}

static bool is_post_hook(const struct step *step)
{
	return step_is_applied(step) && step->place.group == POST_HOOKS;
}

static int by_weight_falling(const void *a, const void *b)
{
	const struct step *x = *(const struct step *const *)a, *y = *(const struct step *const *)b;

	return x->hook.weight != y->hook.weight ? COMPARE(y->hook.weight, x->hook.weight)
						: step_compare(x, y);
}

/* What Helm ran before an awaited task cannot come after it. */
static void move_predecessors(struct plan *plan, step_list *moved)
{
	step_list hooks = plan_steps_for(plan, FINDING_AWAITED_JOB, is_post_hook);
	struct step *leader = NULL;
	size_t next = 0;

	VEC_SORT(moved, by_weight_falling);
	VEC_SORT(&hooks, by_weight_falling);
	VEC_EACH(each, &hooks) {
		struct step *hook = *each;

		while (next < moved->len && moved->items[next]->hook.weight >= hook->hook.weight)
			leader = earlier_step(leader, moved->items[next++]);
		if (leader && step_precedes(leader, hook))
			plan_move(plan,
				  (struct fault){
					  FINDING_AWAITED_JOB, hook, leader,
					  .corrected = "it joins wave {number}, because it must "
						       "not come after {other}, which is awaited" },
				  leader->place.at);
	}
	free(hooks.items);
}

void advance_awaited_jobs(struct plan *plan)
{
	step_list tasks = plan_steps_for(plan, FINDING_AWAITED_JOB, may_be_awaited), moved = { 0 };
	struct earliest index = { .plan = plan };
	waits found = { 0 };

	if (tasks.len)
		index_release(plan, &index);
	VEC_EACH(task, &tasks)
		find_wait(&index, *task, &found);
	VEC_EACH(wait, &found)
		if (advance(plan, wait))
			VEC_PUSH(&moved, wait->task);
	if (moved.len)
		move_predecessors(plan, &moved);
	earliest_free(&index);
	free(found.items);
	free(moved.items);
	free(tasks.items);
}
