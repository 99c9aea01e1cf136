/* Where Argo CD's lifecycle differs from Helm's in a way that no rewrite can settle. */
#include "passes/passes.h"

static void report(struct plan *plan, struct step *step, enum finding_id id, bool is_likely,
		   const char *text)
{
	PLAN_REPORT(plan, id, step, .text = text, .harm = is_likely ? HARM_LIKELY : HARM_POSSIBLE);
}

/* A chart that makes a Secret only at install usually does so because it is random. */
static void check_secret(struct plan *plan, struct step *step)
{
	if (step->hook.role != ROLE_LASTING || step->place.is_hook ||
	    !step->resource->has_secret_data || plan->options.has_second_render)
		return;
	if (step->hook.events & ON_UPGRADE || plan->options.operation == OPERATION_INSTALL)
		report(plan, step, FINDING_UNSTABLE_SECRET,
		       !(keywords_read(helm_events, resource_value(step->resource, HELM_HOOK),
				       true) &
			 ON_UPGRADE),
		       "if the chart generates its data, each render changes it and each sync "
		       "overwrites it");
	else
		report(plan, step, FINDING_UNSTABLE_SECRET, true,
		       "Helm writes it once, but if the chart generates its data, each sync "
		       "overwrites it");
}

/* One that gets neither credentials nor a volume is most likely a check. */
static bool may_change_data(const struct step *task)
{
	VEC_EACH(link, &task->resource->links)
		if (link->kind == &KIND_PERSISTENT_VOLUME_CLAIM)
			return true;
	return task->resource->pod && task->resource->pod->takes_credentials;
}

static void check_task(struct plan *plan, struct step *step, const char *options)
{
	if (step->place.is_hook && step->hook.role == ROLE_TASK &&
	    !(step->hook.events & ON_UPGRADE) && plan->options.operation == OPERATION_ANY)
		report(plan, step, FINDING_INSTALL_TASK_RERUNS, may_change_data(step),
		       "Helm runs it only at install, but Argo CD runs it on every sync");
	if (!step->place.is_hook && !step_new_name(step) && !options_have(options, "Force=true"))
		report(plan, step, FINDING_IMMUTABLE_JOB, step->hook.role != ROLE_ORDINARY,
		       "as an ordinary resource it runs once, and a change to its pod fails the "
		       "sync");
}

void check_lifecycle(struct plan *plan, struct step *step)
{
	if (step->place.is_hook && step->resource->is_task &&
	    step->hook.events & (DELETE_EVENTS | ARGO_PRE_DELETE | ARGO_POST_DELETE))
		report(plan, step, FINDING_DELETE_HOOK, false,
		       step->hook.events & (PRE_DELETE | ARGO_PRE_DELETE)
			       ? "it runs when the app is deleted only from Argo CD 3.3, and "
				 "without its weight"
			       : "it runs when the app is deleted only from Argo CD 2.10, and "
				 "without its weight");
	if (!step_is_applied(step))
		return;

	const char *options = step_options(step, ARGO_SYNC_OPTIONS, &plan->arena);

	check_secret(plan, step);
	if (step->resource->is_task)
		check_task(plan, step, options);
	if (step->place.is_hook && options_have(options, "Replace=true"))
		report(plan, step, FINDING_REPLACE_ON_HOOK, true,
		       "Replace=true races with the deletion of a hook, which can hang the sync");
}
