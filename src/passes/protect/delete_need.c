/* PostDelete starts once the app's resources are gone, also those that Helm would have left. */
#include "passes/passes.h"
#include "plan/names.h"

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

struct keeper {
	struct plan *plan;
	bool copies_rights;	      /* since some reach beyond the namespace of their Job */
	bool *is_settled, *is_copied; /* by step, for those that were there before */
	struct table *objects;	      /* roles and bindings, by their identity */
};

static bool is_binding(const struct step *step)
{
	return step->resource->row->content == CONTENT_SUBJECTS;
}

static bool is_about_rights(const struct step *step)
{
	return is_binding(step) || step->resource->row->content == CONTENT_RULES;
}

static bool is_made_again(const struct step *need)
{
	return need->place.mode == OUTPUT_SYNC_HOOK && need->hook.policies & ON_SUCCESS;
}

static bool is_gone_too_early(const struct step *need)
{
	return is_there_to_be_deleted(need) && !outlives_the_app(need);
}

/* Nothing else would ever take these rights away, once the app is gone. */
static void delete_after_use(struct plan *plan, const struct step *hook, const struct step *job)
{
	struct fault fault = { FINDING_DELETE_NEED, hook, .other = job };

	if (!is_about_rights(hook) || !runs_after_deletion(hook) || step_is_applied(hook) ||
	    hook->hook.policies & ON_SUCCESS || hook->resource->is_kept ||
	    rules_hooks(hook->rules) == HOOKS_KEEP ||
	    resource_value(hook->resource, ARGO_DELETE_POLICY))
		return;
	fault.corrected = plan_say(plan, "it is deleted once %s/%s has run", STEP_ARG(job));
	PLAN_EDIT(
		plan, fault,
		{ EDIT_TEXT, ANNOTATIONS, ARGO_DELETE_POLICY, "BeforeHookCreation,HookSucceeded" });
}

/* Gives the copy, or the one that an earlier run has made; NULL if there can be none. */
static const struct step *copy_of(struct keeper *keeper, const struct step *need,
				  const struct step *job)
{
	struct plan *plan = keeper->plan;
	const char *name = plan_say(plan, "%s-post-delete", need->resource->name);
	struct fault fault = { FINDING_DELETE_NEED, need, .other = job };
	uint32_t *known = table_slot(keeper->objects, step_identity(need, name));
	const struct step *copy = step_at(&plan->steps, *known);

	if (copy)
		return runs_after_deletion(copy) ? copy : NULL;
	fault.corrected = plan_say(plan,
				   "it is a copy of %s/%s that lasts only while %s/%s runs after "
				   "the deletion",
				   STEP_ARG(need), STEP_ARG(job));
	copy = plan_copy_for_deletion(plan, fault);
	if (copy) {
		*known = copy->index;
		names_give(plan, copy, name);
	}
	return copy;
}

static void keep(struct keeper *keeper, const struct step *need, const struct step *job);

/* With Delete=false a ClusterRoleBinding would stay for good, and serve any account of that name.
 */
static bool copy_binding(struct keeper *keeper, const struct step *binding, const struct step *job)
{
	const struct step *copy = copy_of(keeper, binding, job);

	if (!copy)
		return false;
	EACH_LINK(link, binding, LINK_NEEDS) {
		const struct step *role = plan_target(keeper->plan, binding, link);

		if (!role || role->copy_of || !is_about_rights(role))
			continue;

		const struct step *role_copy = is_gone_too_early(role) && !is_made_again(role)
						       ? copy_of(keeper, role, job)
						       : NULL;

		if (!role_copy)
			keep(keeper, role, job);
		else if (copy->copy_of)
			plan_add_edit(keeper->plan, copy,
				      (struct edit){ EDIT_TEXT, "roleRef", "name",
						     step_name(role_copy) });
		keeper->is_copied[role->index] |= role_copy != NULL;
	}
	return true;
}

static void keep(struct keeper *keeper, const struct step *need, const struct step *job)
{
	struct plan *plan = keeper->plan;
	struct fault fault = { FINDING_DELETE_NEED, need, .other = job };

	if (keeper->is_settled[need->index])
		return;
	keeper->is_settled[need->index] = true;
	delete_after_use(plan, need, job);
	if (!is_gone_too_early(need))
		return;
	fault.text = plan_say(
		plan, "it is deleted with the app before %s/%s needs it, so the deletion hangs",
		STEP_ARG(job));
	if (is_made_again(need)) {
		fault.corrected =
			plan_say(plan, "it is also a PostDelete hook, because %s/%s needs it then",
				 STEP_ARG(job));
		PLAN_EDIT(plan, fault, { EDIT_HOOK_PHASE, ANNOTATIONS, .value = "PostDelete" });
	} else if (keeper->copies_rights && is_binding(need) && copy_binding(keeper, need, job)) {
		keeper->is_copied[need->index] = true;
	} else {
		fault.corrected = plan_say(
			plan,
			"it gets Delete=false and outlives the app, because %s/%s needs it then",
			STEP_ARG(job));
		PLAN_EDIT(plan, fault, SYNC_OPTION("Delete=false"));
	}
}

static bool reaches_beyond(const struct step *binding, const struct step *job)
{
	return binding->resource->row->is_cluster_scoped ||
	       (*binding->namespace && *job->namespace &&
		!same_text(binding->namespace, job->namespace));
}

static bool have_wide_rights(struct plan *plan, const step_list *jobs)
{
	struct walk *walk = plan_walk(plan);
	bool have = false;

	walk->reaches_idle = true;
	EACH_IN(job, jobs)
		WALK_NEEDS(need, walk, job, 0)
			have |= is_binding(need) && reaches_beyond(need, job);
	return have;
}

static void keep_for(struct plan *plan, const step_list *jobs)
{
	struct keeper keeper = { plan, have_wide_rights(plan, jobs), PLAN_BY_STEP(plan, bool),
				 PLAN_BY_STEP(plan, bool), plan_table(plan) };
	struct table *job_by_namespace = plan_table(plan);
	struct walk *walk = plan_walk(plan);
	size_t count = plan->steps.len;

	EACH_STEP(step, plan, is_about_rights)
		*table_slot(keeper.objects, step_identity(step, step_name(step))) = step->index;
	walk->reaches_idle = true;
	EACH_IN(job, jobs) {
		*table_slot(job_by_namespace, text_key(str_of(job->namespace))) = job->index;
		WALK_NEEDS(need, walk, job, 0) {
			keep(&keeper, need, job);
			if (is_binding(need) && keeper.is_copied[need->index])
				walk_prune(walk);
		}
	}
	for (size_t i = 0; i < count; i++) {
		const struct step *step = plan->steps.items[i];
		const struct step *inside =
			step_at(&plan->steps, table_get(job_by_namespace,
							text_key(str_of(step->resource->name))));
		bool chart_says_so = step->hook.events & POST_DELETE && !step->resource->is_task;

		if (inside && step_is(step, KIND_NAMESPACE))
			keep(&keeper, step, inside);
		else if (chart_says_so && !keeper.is_copied[i])
			keep(&keeper, step, jobs->items[0]);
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
