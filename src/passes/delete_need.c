/* PostDelete starts once the app's resources are gone, also those that Helm would have left. */
#include "passes/passes.h"

static bool runs_after_deletion(const struct step *step)
{
	return !step_is_dropped(step) && step->place.is_hook &&
	       step->hook.events & (POST_DELETE | ARGO_POST_DELETE);
}

static bool is_post_delete_pod(const struct step *step)
{
	return runs_after_deletion(step) && step->resource->pod;
}

/* It is not there to be deleted, or is there afterwards anyway. */
static bool is_unaffected(const struct step *need)
{
	return step_is_dropped(need) || runs_after_deletion(need) || need->resource->is_kept ||
	       step_is(need, KIND_CRD) ||
	       step_has_option(need, ARGO_SYNC_OPTIONS, "Delete=false") ||
	       (!step_is_applied(need) && !(need->hook.events & (PRE_DELETE | ARGO_PRE_DELETE)));
}

static void keep(struct plan *plan, struct step *need, const struct step *task)
{
	struct fault fault = {
		FINDING_DELETE_NEED, need, task,
		.text = "it is deleted with the app before {other} needs it, so the deletion hangs",
		.corrected =
			"it gets Delete=false and outlives the app, because {other} needs it then"
	};

	if (is_unaffected(need))
		return;
	if (need->place.mode != OUTPUT_SYNC_HOOK || !(need->hook.policies & ON_SUCCESS)) {
		PLAN_EDIT(plan, fault, SYNC_OPTION("Delete=false"));
		return;
	}
	fault.corrected = "it is also a PostDelete hook, because {other} needs it then";
	PLAN_EDIT(plan, fault, { EDIT_HOOK_PHASE, ANNOTATIONS, .value = "PostDelete" });
}

static bool runs_before_deletion(const struct step *step)
{
	return step->copy_of && step->hook.events & PRE_DELETE && !step_is_dropped(step);
}

/* As a hook of its own the task really runs on deletion, long after a sync has removed its helpers.
 */
static void recreate_helper(struct plan *plan, struct step *task, struct step *need)
{
	struct fault fault = {
		FINDING_DELETE_NEED, need, task,
		.text = "a sync removes it, but {other} needs it, so the deletion hangs",
		.corrected = "it is also a PreDelete hook, because {other} needs it then"
	};

	if (need->hook.role == ROLE_HELPER && need->place.mode == OUTPUT_SYNC_HOOK &&
	    !(need->hook.events & PRE_DELETE))
		PLAN_EDIT(plan, fault, { EDIT_HOOK_PHASE, ANNOTATIONS, .value = "PreDelete" });
}

void keep_delete_needs(struct plan *plan)
{
	step_list tasks = plan_steps_for(plan, FINDING_DELETE_NEED, is_post_delete_pod);
	struct table task_by_namespace = { 0 };
	struct walk walk = plan_walk(plan);

	walk.reaches_idle = true;
	VEC_EACH(task, &tasks) {
		*table_slot(&task_by_namespace, text_key(str_of((*task)->namespace))) =
			(*task)->index;
		WALK_NEEDS(need, &walk, *task, 0)
			keep(plan, need, *task);
	}
	VEC_EACH(step, &plan->steps) {
		uint32_t inside = step_is(*step, KIND_NAMESPACE)
					  ? table_get(&task_by_namespace,
						      text_key(str_of((*step)->resource->name)))
					  : TABLE_NONE;

		if (inside != TABLE_NONE)
			keep(plan, *step, plan->steps.items[inside]);
		/* The chart itself says that it is needed. */
		else if (tasks.len && (*step)->hook.events & POST_DELETE &&
			 !(*step)->resource->is_task)
			keep(plan, *step, tasks.items[0]);
	}
	walk_free(&walk);
	table_free(&task_by_namespace);
	free(tasks.items);
	plan_visit_needs(plan, FINDING_DELETE_NEED, runs_before_deletion, NULL, recreate_helper);
}
