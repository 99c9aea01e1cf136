/*
 * An Argo CD hook has one wave, so its second run cannot be at its weight. And one hook for both
 * a sync and a deletion misbehaves in every version. So each run gets a hook of its own.
 */
#include "passes/passes.h"
#include "plan/names.h"

static const struct later_run {
	unsigned events;
	const char *suffix, *when;
} later_runs[] = {
	{ POST_EVENTS, "post", "after the ordinary resources" },
	{ PRE_DELETE, "pre-delete", "before a deletion" },
	{ POST_DELETE, "post-delete", "after a deletion" },
};

/* The events for which the Job's own wave is right already. */
static unsigned events_in_place(const struct step *job)
{
	if (job->place.group == POST_HOOKS)
		return POST_EVENTS;
	/* A post-install and pre-upgrade Job is in wave 0, which serves for after an install. */
	if (job->place.group == MAIN_GROUP && job->place.mode != OUTPUT_AS_IS)
		return POST_INSTALL;
	return 0;
}

static void split(struct plan *plan, struct table *taken, const struct step *job,
		  const struct later_run *run)
{
	unsigned events = job->hook.events & run->events & ~events_in_place(job);
	struct fault fault = { FINDING_SPLIT_HOOK, .step = job };

	if (!events)
		return;
	fault.corrected = plan_say(plan, "it is the run of %s/%s %s", STEP_ARG(job), run->when);
	if (events & DELETE_EVENTS)
		fault.text = "it is one hook for a sync and a deletion, so Argo CD may not run it "
			     "for both";

	const struct step *copy = plan_split(plan, fault, events);

	if (copy)
		names_give(plan, copy, names_derive(plan, taken, job->resource->name, run->suffix));
}

static bool has_later_events(const struct step *step)
{
	return step_is_applied_hook(step) && step->hook.role == ROLE_TASK &&
	       step->hook.events & (POST_EVENTS | DELETE_EVENTS);
}

void split_hook(struct plan *plan)
{
	const step_list *jobs = plan_steps(plan, has_later_events);

	if (!jobs->len)
		return;

	struct table *taken = names_taken(plan);

	EACH_IN(job, jobs)
		ARRAY_EACH(run, later_runs)
			split(plan, taken, job, run);
}
