/*
 * An Argo CD hook has one wave, so its second run cannot be at its weight. And one hook for both
 * a sync and a deletion misbehaves in every version. So each run gets a hook of its own.
 */
#include "passes/passes.h"
#include "plan/names.h"

static const struct later_run {
	unsigned events;
	const char *suffix, *corrected;
} later_runs[] = {
	{ POST_EVENTS, "post", "it is the run of {other} after the ordinary resources" },
	{ PRE_DELETE, "pre-delete", "it is the run of {other} before a deletion" },
	{ POST_DELETE, "post-delete", "it is the run of {other} after a deletion" },
};

/* Beside the ordinary resources, the first run is the post-install one. */
static unsigned events_to_split(const struct step *task, unsigned events)
{
	if (task->place.group == POST_HOOKS)
		events &= ~(unsigned)POST_EVENTS;
	if (task->place.group == MAIN_GROUP && task->place.mode != OUTPUT_AS_IS)
		events &= ~(unsigned)POST_INSTALL;
	return task->hook.events & events;
}

static void split(struct plan *plan, struct table *taken, struct step *task,
		  const struct later_run *run)
{
	unsigned events = events_to_split(task, run->events);
	struct fault fault = { FINDING_SPLIT_HOOK, task, .corrected = run->corrected };

	if (events & DELETE_EVENTS)
		fault.text = "it is one hook for a sync and a deletion, so Argo CD may not run it "
			     "for both";

	struct step *copy = events ? plan_split(plan, fault, events) : NULL;

	if (!copy)
		return;
	copy->place.group = events & DELETE_EVENTS ? MAIN_GROUP : POST_HOOKS;
	copy->place.at = (struct sync_position){ events & DELETE_EVENTS ? PHASE_NEVER : PHASE_SYNC,
						 plan_own_wave(plan, copy) };
	names_give(plan, copy, names_derive(plan, taken, task->resource->name, run->suffix));
}

static bool has_several_events(const struct step *step)
{
	return step_is_applied_hook(step) && step->hook.role == ROLE_TASK &&
	       step->hook.events & (POST_EVENTS | DELETE_EVENTS);
}

void split_hooks(struct plan *plan)
{
	step_list tasks = plan_steps(plan, has_several_events);
	struct table taken = tasks.len ? names_taken(plan) : (struct table){ 0 };

	VEC_EACH(task, &tasks)
		ARRAY_EACH(run, later_runs)
			split(plan, &taken, *task, run);
	table_free(&taken);
	free(tasks.items);
}
