/*
 * A first sync may need a database ahead of a Job. An upgrade needs the opposite: the Job, which
 * may be a backup, has to find the old database.
 */
#include "passes/passes.h"
#include "plan/hold.h"
#include "plan/names.h"

/* A rule that places either has the last word. */
static bool is_early_job(const struct step *step)
{
	return step_precedes_upgrades(step) && !step->place.by && step->place.group == PRE_HOOKS &&
	       step->place.at.phase == PHASE_SYNC;
}

static bool has_moved_ahead(const struct plan *plan, const struct step *step)
{
	return step->place.at.phase == PHASE_SYNC && step->place.writes_wave && !step->place.by &&
	       step->place.at.wave < plan_own_wave(plan, step);
}

static bool overtakes(const struct plan *plan, const struct step *workload, const struct step *job)
{
	return has_moved_ahead(plan, workload) && !step_precedes(job, workload) &&
	       plan_own_wave(plan, job) < plan_own_wave(plan, workload);
}

static const struct step *last_early_job(struct plan *plan)
{
	const step_list *jobs = plan_steps_for(plan, FINDING_UPGRADE_ORDER, is_early_job);

	return step_at(jobs, jobs->len - 1);
}

static const struct step *first_moved_workload(struct plan *plan, const struct step *job)
{
	EACH_STEP_FOR(workload, plan, FINDING_UPGRADE_ORDER, step_is_workload)
		if (has_moved_ahead(plan, workload) && !step_precedes(job, workload))
			return workload;
	return NULL;
}

static bool is_pre_hook(const struct step *step)
{
	return step_is_applied(step) && step_was_helm_hook(step) && step->place.group == PRE_HOOKS;
}

/* What goes ahead of the workload: the Job itself, or its run at upgrades. */
static const struct step *run_for_upgrades(struct plan *plan, struct table *taken,
					   const struct step *job, const struct step *workload)
{
	if (!(job->hook.events & PRE_INSTALL))
		return job;

	const struct step *run = hold_as_two_runs(plan, taken, job);

	if (!run)
		PLAN_REPORT(
			plan, FINDING_HELD_TASK, job, workload,
			.remedy = { BY_WAVE(job->place.at.wave),
				    .help = "if an upgrade may change that resource first, keep "
					    "the Job behind it" },
			.text = plan_say(plan,
					 "it has to precede %s/%s at upgrades and to follow it "
					 "at install, but cannot be made two runs, so it "
					 "always comes first",
					 STEP_ARG(workload)));
	return run ? run : job;
}

/* The install keeps its waves, and the hooks of an upgrade go ahead of them in their own order. */
void upgrade_order(struct plan *plan)
{
	const struct step *last = plan_holds_jobs(plan) ? last_early_job(plan) : NULL;
	const struct step *workload = last ? first_moved_workload(plan, last) : NULL;

	if (!workload)
		return;

	struct table *taken = names_taken(plan);
	long long end = last->place.at.wave, distance = end - workload->place.at.wave + 1;

	EACH_STEP(hook, plan, is_pre_hook) {
		bool is_ahead = step_precedes(hook, workload);
		struct fault fault = { FINDING_UPGRADE_ORDER, hook, .other = workload };
		long long wave = hook->place.at.wave - distance;

		if (!plan_can_move(plan, hook) || has_moved_ahead(plan, hook) ||
		    hook->place.at.wave > end || !(is_ahead || hook->hook.events & PRE_UPGRADE))
			continue;
		if (!is_ahead && hook->resource->is_task)
			fault.step = run_for_upgrades(plan, taken, hook, workload);
		fault.corrected = plan_say(plan, "it moves to wave %lld, to stay ahead of %s/%s",
					   wave, STEP_ARG(workload));
		plan_move(plan, fault, SYNC_WAVE(wave));
	}
}

void upgrade_order_left(struct plan *plan)
{
	const struct step *job = plan->has_moved ? last_early_job(plan) : NULL;

	if (!job)
		return;
	EACH_STEP(workload, plan, step_is_workload)
		if (overtakes(plan, workload, job))
			PLAN_REPORT(
				plan, FINDING_UPGRADE_ORDER, job, workload,
				.text = plan_say(plan,
						 "an upgrade changes %s/%s before this has "
						 "finished, since a first sync needs that early",
						 STEP_ARG(workload)));
}
