/*
 * As a hook, a CronJob was new on each sync. As a tracked resource, one failed run makes it
 * Degraded, and fails every sync that waits for it. No sync waits for its last wave.
 */
#include "passes/passes.h"

static bool is_former_cron_job(const struct step *step)
{
	return step_is_former_hook(step) && step->resource->health == HEALTH_LAST_RUN;
}

static bool is_other_resource(const struct step *step)
{
	return step_is_applied(step) && !is_former_cron_job(step);
}

static const struct table *names_that_jobs_ask_for(struct plan *plan)
{
	struct table *names = plan_table(plan);

	ALL_STEPS(job, plan)
		if (job->activity)
			VEC_EACH(name, &job->activity->commands.targets)
				table_add(names, number_key(*name));
	return names;
}

void early_health_of_cron_job(struct plan *plan)
{
	const step_list *cron_jobs = plan_steps(plan, is_former_cron_job);

	if (!cron_jobs->len)
		return;

	long long last = plan_unawaited_wave(plan, is_other_resource);
	const struct table *started = names_that_jobs_ask_for(plan);
	struct fault fault = { .id = FINDING_EARLY_HEALTH };

	fault.corrected = plan_say(
		plan, "it moves to wave %lld, the last, where a failed run does not fail the sync",
		last);
	EACH_IN(cron_job, cron_jobs) {
		fault.step = cron_job;
		if (cron_job->place.at.wave < last &&
		    !table_has(started, name_token_key(cron_job->resource->name)))
			plan_move(plan, fault, SYNC_WAVE(last));
	}
}
