/*
 * Helm starts post hooks without waiting for workloads. Argo CD waits for them to be
 * healthy, so a workload that waits for such a task never lets it start.
 */
#include "k8s/tokens.h"
#include "plan/earliest.h"
#include "plan/graph.h"
#include "passes/passes.h"
#include "plan/step.h"

enum sign {
	NAMED_BY_INIT = 1,
	WAITS_FOR_MIGRATIONS,
	LACKS_SECRET,
	MAKES_SECRET,
	SERVICE,
	MIGRATION
};

struct wait {
	struct step *task;
	const struct step *waiter;   /* NULL if only a rule says so */
	struct sync_position moment; /* of the waiter */
	const char *how;
};

typedef VEC(struct wait) waits;

/* A CronJob is healthy without a pod, so it holds nothing up. */
static bool is_workload(const struct step *step)
{
	return step_is_applied(step) && step->role == ROLE_ORDINARY && step->resource->pod &&
	       !step_is(step, KIND_CRON_JOB) && !step_ignores(step, FINDING_AWAITED_JOB);
}

static bool is_running_task(const struct step *step)
{
	return step_is_applied(step) && step->resource->is_task && step->resource->pod;
}

static bool is_hook_task(const struct step *step)
{
	return is_running_task(step) && step->role != ROLE_ORDINARY;
}

static bool is_secret_need(const struct link *link)
{
	return link->type == LINK_NEEDS && link->kind == &KIND_SECRET;
}

static void index_workload(struct plan *plan, struct earliest *index, const struct step *workload)
{
	const struct pod *pod = workload->resource->pod;

	VEC_EACH(word, &pod->init_tokens)
		earliest_add(index, hash_mix(NAMED_BY_INIT, *word), workload);
	if (pod->waits_for_migrations)
		earliest_add(index, WAITS_FOR_MIGRATIONS, workload);
	VEC_EACH(link, &workload->resource->links)
		if (is_secret_need(link) && !graph_has_secret(plan, workload, link->name))
			earliest_add(index, hash_mix(LACKS_SECRET, token_hash(str_of(link->name))),
				     workload);
}

/* A task that cannot start without a Secret is not the one that makes it. */
static void index_task(struct earliest *index, const struct step *task)
{
	struct table needed = { 0 };

	VEC_EACH(link, &task->resource->links)
		if (is_secret_need(link))
			*table_slot(&needed, token_hash(str_of(link->name))) = 0;
	VEC_EACH(word, &task->resource->pod->tokens)
		if (earliest_find(index, hash_mix(LACKS_SECRET, *word), task) &&
		    table_get(&needed, *word) == TABLE_NONE)
			earliest_add(index, hash_mix(MAKES_SECRET, *word), task);
	if (task->resource->pod->is_migration)
		earliest_add(index, MIGRATION, task);
	table_free(&needed);
}

static void index_release(struct plan *plan, struct earliest *index)
{
	VEC_EACH(step, &plan->steps) {
		if (is_workload(*step))
			index_workload(plan, index, *step);
		if (step_is(*step, KIND_SERVICE))
			earliest_add(index,
				     hash_mix(SERVICE, token_hash(str_of((*step)->resource->name))),
				     *step);
	}
	VEC_EACH(step, &plan->steps)
		if (is_running_task(*step))
			index_task(index, *step);
}

static struct step *find_waiter_by_name(const struct earliest *index, const struct step *task)
{
	uint64_t name = token_hash(str_of(task->resource->name));
	struct step *waiter = earliest_find(index, hash_mix(NAMED_BY_INIT, name), task);

	if (!waiter || !earliest_find(index, hash_mix(SERVICE, name), task))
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
	const struct step *first = earliest_find(index, MIGRATION, task);

	/* A first install cannot be waiting for an upgrade's last step if another migration runs.
	 */
	if (!task->resource->pod->is_migration ||
	    (!(task->events & POST_INSTALL) &&
	     sync_position_compare(first->moment, task->moment) < 0))
		return NULL;
	return earliest_find(index, WAITS_FOR_MIGRATIONS, task);
}

static struct step *find_waiter_for_secret(const struct earliest *index, const struct step *task)
{
	struct step *waiter = NULL;

	VEC_EACH(word, &task->resource->pod->tokens)
		if (earliest_find(index, hash_mix(MAKES_SECRET, *word), task) == task)
			waiter = earlier_step(
				waiter, earliest_find(index, hash_mix(LACKS_SECRET, *word), task));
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
	const struct rule *rule = task->rules->awaited;
	struct wait wait = { .task = task, .moment = task->moment };

	if (step_ignores(task, FINDING_AWAITED_JOB) || (rule && rule->awaited == ANSWER_NO))
		return;
	ARRAY_EACH(sign, signs) {
		const struct step *waiter = sign->find(index, task);

		if (waiter && sync_position_compare(waiter->moment, wait.moment) < 0)
			wait = (struct wait){ task, waiter, waiter->moment, sign->how };
	}
	if (!wait.waiter && rule && task->events & POST_EVENTS && step_was_helm_hook(task))
		wait.moment = (struct sync_position){ PHASE_SYNC, 0 };
	if (sync_position_compare(wait.moment, task->moment) < 0)
		VEC_PUSH(found, wait);
}

static bool settle(struct plan *plan, const struct wait *wait)
{
	struct finding finding = { FINDING_AWAITED_JOB, .step = wait->task, .other = wait->waiter,
				   .detail = wait->how, .wave = wait->moment.wave };

	if (wait->task->side > 0 && step_move(wait->task, wait->moment)) {
		finding.is_corrected = true;
		finding.rule = wait->waiter ? NULL : wait->task->rules->awaited;
		finding.text = wait->waiter
				       ? "it runs in wave {wave}, because {other} {detail}"
				       : "it runs in wave {wave}, because workloads wait for it";
		plan_report(plan, finding);
		return true;
	}
	finding.text = wait->waiter ? "{other} {detail}, but it starts only once that is healthy, "
				      "so the sync hangs"
				    : "workloads wait for it, but it starts only once they are "
				      "healthy, so the sync hangs";
	report_stuck(plan, finding);
	return false;
}

static bool may_follow(const struct step *step)
{
	return step_is_applied(step) && step->side > 0 && !step->is_fixed &&
	       !step_ignores(step, FINDING_AWAITED_JOB);
}

static int by_weight_falling(const void *a, const void *b)
{
	const struct step *x = *(const struct step *const *)a, *y = *(const struct step *const *)b;

	return x->weight != y->weight ? COMPARE(y->weight, x->weight) : step_compare(x, y);
}

/* What Helm ran before an awaited task cannot come after it. */
static void move_predecessors(struct plan *plan, step_list *moved)
{
	step_list hooks = steps_in_order(plan, may_follow);
	struct step *leader = NULL;
	size_t next = 0;

	VEC_SORT(moved, by_weight_falling);
	VEC_SORT(&hooks, by_weight_falling);
	VEC_EACH(each, &hooks) {
		struct step *hook = *each;

		while (next < moved->len && moved->items[next]->weight >= hook->weight)
			leader = earlier_step(leader, moved->items[next++]);
		if (leader && sync_position_compare(leader->moment, hook->moment) < 0 &&
		    step_move(hook, leader->moment))
			plan_report(plan,
				    (struct finding){
					    FINDING_AWAITED_JOB, SEVERITY_NOTE, true, hook, leader,
					    .wave = hook->moment.wave,
					    .text = "it joins wave {wave}, because it must not "
						    "come after {other}, which is awaited" });
	}
	free(hooks.items);
}

void correct_awaited_job(struct plan *plan)
{
	step_list tasks = steps_in_order(plan, is_hook_task), moved = { 0 };
	struct earliest index = { .plan = plan };
	waits found = { 0 };

	if (tasks.len)
		index_release(plan, &index);
	VEC_EACH(task, &tasks)
		find_wait(&index, *task, &found);
	VEC_EACH(wait, &found)
		if (settle(plan, wait))
			VEC_PUSH(&moved, wait->task);
	if (moved.len)
		move_predecessors(plan, &moved);
	earliest_free(&index);
	free(found.items);
	free(moved.items);
	free(tasks.items);
}
