/*
 * The operation detect: which tasks are for installs or for upgrades only, and are held.
 * A held Job has no pod until its gate lets it run or ends it; gates.c adds those.
 */
#include "passes/passes.h"
#include "plan/names.h"

static const char *obstacle_to_holding(const struct step *task)
{
	if (!task->resource->runs_one_pod)
		return "only a Job that runs one pod can be held";
	if (task->place.mode != OUTPUT_SYNC_HOOK || task->place.at.phase != PHASE_SYNC)
		return "only a hook in the Sync phase can be held";
	return NULL;
}

/* Under any other operation these sit in wave 0, which is wrong for both of their events. */
void place_before_upgrade(struct plan *plan, struct step *step)
{
	bool can_be_early = step->resource->is_task
				    ? !obstacle_to_holding(step) &&
					      !step_disables(step, FINDING_HELD_TASK) &&
					      !step_disables(step, FINDING_SPLIT_HOOK)
				    : kind_is_passive(step->resource->kind);

	if (plan->options.operation != OPERATION_DETECT || !step_was_helm_hook(step) ||
	    step->place.group != MAIN_GROUP || !step->place.writes_wave || step->place.is_fixed ||
	    !can_be_early)
		return;
	step->place.group = PRE_HOOKS;
	step->place.at.wave = plan_own_wave(plan, step);
}

static bool is_task_with_pod(const struct step *step)
{
	return step_is_applied_hook(step) && step->hook.role == ROLE_TASK && step->resource->pod;
}

static void hold(struct plan *plan, struct step *task)
{
	unsigned events = task->hook.events;
	struct fault fault = { FINDING_HELD_TASK, task, .detail = obstacle_to_holding(task) };

	if (events & ON_INSTALL && events & ON_UPGRADE)
		return;
	if ((events & PRE_EVENTS && events & POST_EVENTS) || events & DELETE_EVENTS)
		fault.detail = "one hook cannot be held for two runs";
	if (events & ON_INSTALL) {
		fault.text = "Helm runs it only at install, but it runs on every sync: {detail}";
		fault.corrected = "it runs on the first sync only";
	} else {
		fault.text =
			"Helm runs it only at upgrades, but the first sync runs it too: {detail}";
		fault.corrected = "it runs on later syncs only";
	}
	/* Only an Indexed Job lets its completions be changed. */
	if (fault.detail)
		plan_report(plan, fault);
	else
		task->place.is_held = PLAN_EDIT(plan, fault,
						{ EDIT_TEXT, ANNOTATIONS, HELD_FOR,
						  events & ON_INSTALL ? "install" : "upgrade" },
						{ EDIT_TEXT, "spec", "completionMode", "Indexed" },
						{ EDIT_JSON, "spec", "completions", "1" },
						{ EDIT_JSON, "spec", "parallelism", "0" });
}

/* Where two tasks share a name, the one for installs comes first and keeps it. */
static int by_claim_to_name(const void *left, const void *right)
{
	const struct step *a = *(const struct step *const *)left,
			  *b = *(const struct step *const *)right;
	int order = COMPARE(!(a->hook.events & ON_INSTALL), !(b->hook.events & ON_INSTALL));

	return order ? order : step_compare(a, b);
}

/* A gate has to know the name, and an Indexed Job's must be fit for a host. */
static bool needs_new_name(const struct step *task, struct table *identities)
{
	const char *name = step_name(task);
	bool is_shared = !table_add(identities, step_identity(task, name));

	if (task->resource->has_generated_name && !step_new_name(task))
		return task->place.is_held;
	return is_shared ||
	       (task->place.is_held && (strlen(name) > LONGEST_INDEXED_NAME || strchr(name, '.')));
}

/* The chart has decided how Argo CD runs it, perhaps with good reason. */
static void report_own_hook(struct plan *plan, struct step *task)
{
	unsigned events = task->hook.events;

	if (task->hook.role == ROLE_ARGO_HOOK && step_is_running_task(task) &&
	    task->place.is_hook && !task->place.is_held &&
	    !(events & ON_INSTALL) != !(events & ON_UPGRADE))
		PLAN_REPORT(plan, FINDING_HELD_TASK, task,
			    .detail = events & ON_INSTALL ? "at install" : "at upgrades",
			    .text = "Helm runs it only {detail}, but the chart makes it an Argo CD "
				    "hook of its own, so it runs on every sync");
}

void hold_tasks(struct plan *plan)
{
	if (plan->options.operation != OPERATION_DETECT)
		return;

	step_list tasks = plan_steps(plan, is_task_with_pod);
	struct table taken = names_taken(plan), identities = { 0 };

	VEC_EACH(step, &plan->steps)
		report_own_hook(plan, *step);
	VEC_SORT(&tasks, by_claim_to_name);
	VEC_EACH(task, &tasks) {
		hold(plan, *task);
		if (needs_new_name(*task, &identities) && (*task)->place.mode == OUTPUT_SYNC_HOOK)
			names_give(plan, *task,
				   names_derive(plan, &taken, (*task)->resource->name,
						(*task)->hook.events & ON_INSTALL ? "install"
										  : "upgrade"));
	}
	table_free(&taken);
	table_free(&identities);
	free(tasks.items);
}
