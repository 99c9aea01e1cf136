/* Which Jobs are for installs or for upgrades only, and are held. gates.c adds their gates. */
#include "passes/passes.h"
#include "plan/hold.h"
#include "plan/names.h"

/* A post-install and pre-upgrade hook is otherwise in wave 0, which is wrong for both events. */
void held_task_goes_early(struct plan *plan, const struct step *step)
{
	bool can_run_twice =
		step->place.mode == OUTPUT_SYNC_HOOK && !step_disables(step, FINDING_SPLIT_HOOK);

	if (!plan_holds_jobs(plan) || !step_was_helm_hook(step))
		return;
	if (step->place.group != MAIN_GROUP || !step->place.writes_wave || step->place.is_fixed)
		return;
	if (step->resource->is_task ? can_run_twice : step->resource->row->is_passive)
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

/* Where two Jobs share a name, the one for installs comes first and keeps it. */
static int by_claim_to_name(const struct step *a, const struct step *b)
{
	int order = COMPARE(!(a->hook.events & ON_INSTALL), !(b->hook.events & ON_INSTALL));

	return order ? order : step_compare(a, b);
}

/* The name that a workload waits for has to be that of a run which is never skipped. */
static bool takes_original_name(struct plan *plan, const struct step *job)
{
	return job->copy_of && job->hook.events & ON_INSTALL &&
	       !(job->copy_of->hook.events & ON_INSTALL) && plan_counts_pods_of(plan, job);
}

static const char *operation_of(const struct step *job)
{
	return job->hook.events & ON_INSTALL ? "install" : "upgrade";
}

/* Helm runs two Jobs of one name in turn, but Argo CD would apply only the last. */
void held_task_names(struct plan *plan)
{
	step_list *jobs = plan_steps(plan, is_hook_job);

	if (!plan_holds_jobs(plan) || !jobs->len)
		return;

	struct table *taken = names_taken(plan), *identities = plan_table(plan);

	steps_sort(jobs, by_claim_to_name);
	EACH_IN(job, jobs) {
		if (takes_original_name(plan, job))
			names_give(plan, job, job->resource->name);

		bool has_name = !job->resource->has_generated_name || step_new_name(job);
		bool is_shared = !table_add(identities, step_identity(job, step_name(job)));

		if (has_name && is_shared && job->place.mode == OUTPUT_SYNC_HOOK)
			names_give(
				plan, job,
				names_derive(plan, taken, job->resource->name, operation_of(job)));
	}
}

/* The chart has decided how Argo CD runs it, perhaps with good reason. */
static void report_own_hook(struct plan *plan, const struct step *job)
{
	if (job->hook.role != ROLE_ARGO_HOOK || !step_is_running_task(job) ||
	    rules_choice(job->rules, RULE_RUN) == RUN_EVERY_SYNC)
		return;
	if (job->place.is_hook && !job->place.is_held && is_for_one_operation(job))
		PLAN_REPORT(plan, FINDING_HELD_TASK, job,
			    .harm = plan->options.operation == OPERATION_AUTO ? HARM_POSSIBLE
									      : HARM_LIKELY,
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

	struct table *taken = NULL;

	ALL_STEPS(step, plan)
		report_own_hook(plan, step);
	EACH_STEP(job, plan, is_hook_job) {
		if (is_for_one_operation(job))
			hold_job(plan, job);
		if (!job->place.is_held || hold_fits_name(job))
			continue;
		taken = taken ? taken : names_taken(plan);
		names_give(plan, job,
			   names_derive(plan, taken, job->resource->name, operation_of(job)));
	}
}
