/*
 * Which Jobs are for installs or for upgrades only, and are held. A held Job has no pod until its
 * gate lets it run or ends it; gates.c adds those.
 */
#include "passes/passes.h"
#include "plan/names.h"

static const char *obstacle_to_holding(const struct step *job)
{
	if (!job->resource->runs_one_pod)
		return "only a Job that runs one pod can be skipped";
	if (job->place.mode != OUTPUT_SYNC_HOOK || job->place.at.phase != PHASE_SYNC)
		return "only a hook in the Sync phase can be skipped";
	return NULL;
}

static bool can_be_early(const struct step *step)
{
	if (!step->resource->is_task)
		return step->resource->row->is_passive;
	return !obstacle_to_holding(step) && !step_disables(step, FINDING_HELD_TASK) &&
	       !step_disables(step, FINDING_SPLIT_HOOK);
}

/* A post-install and pre-upgrade hook is otherwise in wave 0, which is wrong for both events. */
void held_task_goes_early(struct plan *plan, const struct step *step)
{
	if (plan->options.operation != OPERATION_DETECT || !step_was_helm_hook(step))
		return;
	if (step->place.group != MAIN_GROUP || !step->place.writes_wave || step->place.is_fixed)
		return;
	if (can_be_early(step))
		plan_join_pre_hooks(plan, step);
}

static bool is_hook_job(const struct step *step)
{
	return step_is_applied_hook(step) && step->hook.role == ROLE_TASK && step->resource->pod;
}

static bool is_for_one_operation(const struct step *job)
{
	return !(job->hook.events & ON_INSTALL) != !(job->hook.events & ON_UPGRADE);
}

static void hold(struct plan *plan, const struct step *job)
{
	unsigned events = job->hook.events;
	struct fault fault = { FINDING_HELD_TASK, job,
			       .corrected = "it runs on the first sync only" };
	const char *obstacle = obstacle_to_holding(job);
	const char *harm = "Helm runs it only at install, but it runs on every sync";

	if (events & ON_UPGRADE) {
		harm = "Helm runs it only at upgrades, but the first sync runs it too";
		fault.corrected = "it runs on later syncs only";
	}
	if ((events & PRE_EVENTS && events & POST_EVENTS) || events & DELETE_EVENTS)
		obstacle = "one hook cannot be skipped in only one of its two runs";
	if (obstacle)
		PLAN_REPORT(plan, FINDING_HELD_TASK, job,
			    .text = plan_say(plan, "%s: %s", harm, obstacle));
	else
		plan_hold(plan, fault);
}

/* Where two Jobs share a name, the one for installs comes first and keeps it. */
static int by_claim_to_name(const struct step *a, const struct step *b)
{
	int order = COMPARE(!(a->hook.events & ON_INSTALL), !(b->hook.events & ON_INSTALL));

	return order ? order : step_compare(a, b);
}

/* A gate has to know the name, and an Indexed Job's must be fit for a host. */
static bool needs_new_name(const struct step *job, struct table *identities)
{
	const char *name = step_name(job);
	bool is_shared = !table_add(identities, step_identity(job, name));
	bool fits_a_host = strlen(name) <= LONGEST_INDEXED_NAME && !strchr(name, '.');

	if (job->resource->has_generated_name && !step_new_name(job))
		return job->place.is_held;
	return is_shared || (job->place.is_held && !fits_a_host);
}

/* The chart has decided how Argo CD runs it, perhaps with good reason. */
static void report_own_hook(struct plan *plan, const struct step *job)
{
	if (job->hook.role != ROLE_ARGO_HOOK || !step_is_running_task(job))
		return;
	if (job->place.is_hook && !job->place.is_held && is_for_one_operation(job))
		PLAN_REPORT(plan, FINDING_HELD_TASK, job,
			    .text = plan_say(plan,
					     "Helm runs it only %s, but the chart makes it an Argo "
					     "CD hook of its own, so it runs on every sync",
					     job->hook.events & ON_INSTALL ? "at install"
									   : "at upgrades"));
}

void held_task(struct plan *plan)
{
	if (!plan_holds_jobs(plan))
		return;

	step_list *jobs = plan_steps(plan, is_hook_job);
	struct table *taken = names_taken(plan), *identities = plan_table(plan);

	ALL_STEPS(step, plan)
		report_own_hook(plan, step);
	steps_sort(jobs, by_claim_to_name);
	EACH_IN(job, jobs) {
		const char *suffix = job->hook.events & ON_INSTALL ? "install" : "upgrade";

		if (is_for_one_operation(job))
			hold(plan, job);
		if (needs_new_name(job, identities) && job->place.mode == OUTPUT_SYNC_HOOK)
			names_give(plan, job,
				   names_derive(plan, taken, job->resource->name, suffix));
	}
}
