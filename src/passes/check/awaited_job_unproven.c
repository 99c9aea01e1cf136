/* A server that exits until its tables exist waits for a post Job, and no manifest shows it. */
#include "passes/passes.h"

static bool is_late_set_up(const struct step *step)
{
	if (!step_is_running_task(step) || step->hook.role != ROLE_TASK)
		return false;
	if (!(step->hook.events & POST_EVENTS) || step_repeats_pre_install(step))
		return false;
	if (!(step->hook.events & POST_INSTALL) && !activity_shows(step, SIGN_SETS_UP_SCHEMA))
		return false;
	if (step->place.by || rules_choice(step->rules, RULE_AWAITED)) /* A rule has settled it. */
		return false;
	return sync_position_compare(step->place.at, SYNC_WAVE(0)) > 0 &&
	       activity_shows(step, SIGN_SETS_UP_SCHEMA | SIGN_INITIALISES);
}

static bool is_probed_workload(const struct step *step)
{
	return step_runs_pods(step) && !step->resource->is_task && step->resource->pod->is_probed;
}

static void index_workload(struct earliest *probed, const struct step *workload)
{
	VEC_EACH(image, &workload->resource->evidence->images)
		earliest_add(probed, number_key(*image), workload);
	EACH_LINK(link, workload, LINK_NEEDS)
		if (link_needs(link, &KIND_SECRET))
			earliest_add(probed, text_key(str_of(link->name)), workload);
}

/* A schema may also be made with the database's own client, and the workload's password. */
static const struct step *likely_waiter(const struct earliest *probed, const struct step *job)
{
	const struct step *waiter = NULL;

	VEC_EACH(image, &job->resource->evidence->images)
		waiter = earlier_step(waiter, earliest_find(probed, number_key(*image), job));
	if (!activity_shows(job, SIGN_SETS_UP_SCHEMA))
		return waiter;
	EACH_LINK(link, job, LINK_NEEDS)
		if (!waiter && link_needs(link, &KIND_SECRET))
			waiter = earliest_find(probed, text_key(str_of(link->name)), job);
	return waiter;
}

void awaited_job_unproven(struct plan *plan)
{
	static const struct remedy say_so = {
		BY_RULE("awaited: true"),
		.help = "if a sync hangs there, say that the Job is awaited"
	};
	const step_list *jobs = plan_steps(plan, is_late_set_up);
	struct earliest *probed = plan_index(plan);

	if (!jobs->len)
		return;
	EACH_STEP(workload, plan, is_probed_workload)
		index_workload(probed, workload);
	EACH_IN(job, jobs) {
		const struct step *waiter = likely_waiter(probed, job);

		if (waiter && step_precedes(waiter, job))
			PLAN_REPORT(plan, FINDING_AWAITED_JOB, job, waiter, .harm = HARM_POSSIBLE,
				    .remedy = say_so,
				    .text = plan_say(plan,
						     "it may set up what %s/%s needs to get ready, "
						     "but starts only once that is healthy",
						     STEP_ARG(waiter)));
	}
}
