/* Argo CD waits for every wave but the last, so what may be unhealthy holds up all that follows. */
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/earliest.h"

static bool is_former_cron_job(const struct step *step)
{
	return step_is_tracked(step) && step->hook.role == ROLE_LASTING &&
	       step->resource->health == HEALTH_LAST_RUN;
}

static bool is_other_resource(const struct step *step)
{
	return step_is_applied(step) && !is_former_cron_job(step);
}

/* As a hook it was new on each sync. Now one failed run would fail every sync that waits for it. */
void delay_cron_jobs(struct plan *plan)
{
	step_list cron_jobs = plan_steps(plan, is_former_cron_job);
	int64_t last = plan_unawaited_wave(plan, is_other_resource);
	struct table started = { 0 };

	VEC_EACH(task, &plan->steps)
		if (cron_jobs.len && (*task)->activity)
			VEC_EACH(name, &(*task)->activity->commands.targets)
				table_add(&started, number_key(*name));
	VEC_EACH(each, &cron_jobs) {
		struct fault fault = { FINDING_EARLY_HEALTH, *each,
				       .corrected = "it moves to wave {number}, the last, where a "
						    "failed run does not fail the sync" };

		if ((*each)->place.at.wave < last &&
		    !table_has(&started, name_token_key((*each)->resource->name)))
			plan_move(plan, fault, SYNC_WAVE(last));
	}
	table_free(&started);
	free(cron_jobs.items);
}

static const struct remedy leave_phase = { "if the post hooks do not need it, apply it after them",
					   .type = REMEDY_WAVE };

static bool is_helm_post_hook(const struct step *step)
{
	return step_is_applied(step) && step->place.group == POST_HOOKS && step_was_helm_hook(step);
}

static bool starts_pods(const struct step *step)
{
	return step_runs_pods(step) && !step_is(step, KIND_CRON_JOB);
}

static bool is_storage_class(const struct step *step)
{
	return step_is_applied(step) && step_is(step, KIND_STORAGE_CLASS);
}

static void judge_claim(const struct earliest *classes, struct fault *fault)
{
	fault->detail = "has no running pod, so it may stay Pending";
	VEC_EACH(link, &fault->step->resource->links) {
		const struct step *class = earliest_target(classes, link, fault->step);

		if (class && class->resource->details->waits_for_consumer) {
			fault->detail = "has no running pod, so it stays Pending";
			fault->harm = HARM_LIKELY;
		} else if (class) {
			fault->detail = NULL;
		}
	}
}

void check_post_blocked(struct plan *plan)
{
	int64_t last = plan_last_wave(plan, is_helm_post_hook);

	if (last <= 0)
		return;

	const struct step **consumers = plan_first_users(plan, starts_pods);
	struct earliest classes = earliest_of_objects(plan, is_storage_class);

	VEC_EACH(each, &plan->steps) {
		struct step *step = *each;
		struct fault fault = {
			FINDING_POST_BLOCKED, step, .harm = HARM_POSSIBLE, .number = last + 1,
			.text = "it {detail}, and post hooks wait until it is healthy"
		};

		fault.remedy = step->place.at.phase == PHASE_SYNC ? NULL : &leave_phase;
		if (step->resource->health == HEALTH_ADDRESS)
			fault.detail = "needs an address, which a cluster may never give";
		if (step->resource->health == HEALTH_CONSUMER && !consumers[step->index])
			judge_claim(&classes, &fault);
		if (step->resource->health == HEALTH_NEVER) {
			fault.detail = "is suspended";
			fault.harm = HARM_LIKELY;
		}
		if (fault.detail && step_is_applied(step) &&
		    sync_position_compare(step->place.at, SYNC_WAVE(last)) < 0)
			plan_report(plan, fault);
	}
	earliest_free(&classes);
	free(consumers);
}
