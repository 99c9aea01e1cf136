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

static bool is_there_to_be_deleted(const struct step *need)
{
	return step_is_applied(need) ||
	       (!step_is_dropped(need) && need->hook.events & (PRE_DELETE | ARGO_PRE_DELETE));
}

static bool outlives_the_app(const struct step *need)
{
	if (step_is(need, KIND_CRD)) /* Argo CD deletes none with its app. */
		return true;
	return runs_after_deletion(need) || need->resource->is_kept ||
	       step_has_sync_option(need, "Delete=false");
}

static void keep(struct plan *plan, const struct step *need, const struct step *job)
{
	struct fault fault = { FINDING_DELETE_NEED, need, .other = job };

	if (!is_there_to_be_deleted(need) || outlives_the_app(need))
		return;
	fault.text = plan_say(
		plan, "it is deleted with the app before %s/%s needs it, so the deletion hangs",
		STEP_ARG(job));
	if (need->place.mode == OUTPUT_SYNC_HOOK && need->hook.policies & ON_SUCCESS) {
		fault.corrected =
			plan_say(plan, "it is also a PostDelete hook, because %s/%s needs it then",
				 STEP_ARG(job));
		PLAN_EDIT(plan, fault, { EDIT_HOOK_PHASE, ANNOTATIONS, .value = "PostDelete" });
	} else {
		fault.corrected = plan_say(
			plan,
			"it gets Delete=false and outlives the app, because %s/%s needs it then",
			STEP_ARG(job));
		PLAN_EDIT(plan, fault, SYNC_OPTION("Delete=false"));
	}
}

static void keep_for(struct plan *plan, const step_list *jobs)
{
	struct table *job_by_namespace = plan_table(plan);
	struct walk *walk = plan_walk(plan);

	walk->reaches_idle = true;
	EACH_IN(job, jobs) {
		*table_slot(job_by_namespace, text_key(str_of(job->namespace))) = job->index;
		WALK_NEEDS(need, walk, job, 0)
			keep(plan, need, job);
	}
	ALL_STEPS(step, plan) {
		const struct step *inside =
			step_at(&plan->steps, table_get(job_by_namespace,
							text_key(str_of(step->resource->name))));
		bool chart_says_so = step->hook.events & POST_DELETE && !step->resource->is_task;

		if (inside && step_is(step, KIND_NAMESPACE))
			keep(plan, step, inside);
		else if (chart_says_so)
			keep(plan, step, jobs->items[0]);
	}
}

static bool is_split_for_deletion(const struct step *step)
{
	return step->copy_of && step->hook.events & PRE_DELETE && !step_is_dropped(step);
}

/* That Job runs long after a sync has removed the hooks that are deleted after use. */
static void create_again(struct plan *plan, const struct step *job, const struct step *need)
{
	struct fault fault = { FINDING_DELETE_NEED, need, .other = job };

	if (need->hook.role != ROLE_HELPER || need->place.mode != OUTPUT_SYNC_HOOK ||
	    need->hook.events & PRE_DELETE)
		return;
	fault.text = plan_say(plan, "a sync removes it, but %s/%s needs it, so the deletion hangs",
			      STEP_ARG(job));
	fault.corrected = plan_say(plan, "it is also a PreDelete hook, because %s/%s needs it then",
				   STEP_ARG(job));
	PLAN_EDIT(plan, fault, { EDIT_HOOK_PHASE, ANNOTATIONS, .value = "PreDelete" });
}

void delete_need(struct plan *plan)
{
	const step_list *jobs = plan_steps_for(plan, FINDING_DELETE_NEED, is_post_delete_pod);

	if (jobs->len)
		keep_for(plan, jobs);
	plan_visit_needs(plan, FINDING_DELETE_NEED, is_split_for_deletion, NULL, create_again);
}
