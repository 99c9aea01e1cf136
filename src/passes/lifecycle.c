/* Where Argo CD's lifecycle differs from Helm's in a way that no rewrite can settle. */
#include "engines/changes.h"
#include "passes/passes.h"
#include "plan/step.h"

static void report(struct plan *plan, const struct step *step, enum finding_id id, bool warns,
		   const char *text)
{
	plan_report(plan, (struct finding){ id, warns ? SEVERITY_WARNING : SEVERITY_NOTE,
					    .step = step, .text = text });
}

/* A chart that makes a Secret only at install usually does so because it is random. */
static void check_secret(struct plan *plan, const struct step *step)
{
	if (step->role != ROLE_LASTING || step->is_hook || !step->resource->has_secret_data)
		return;
	if (step->events & ON_UPGRADE || plan->options.operation == OPERATION_INSTALL)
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

static void check_task(struct plan *plan, const struct step *step, const char *options)
{
	if (step->is_hook && step->role == ROLE_TASK && !(step->events & ON_UPGRADE) &&
	    plan->options.operation == OPERATION_ANY)
		report(plan, step, FINDING_INSTALL_TASK_RERUNS, may_change_data(step),
		       "Helm runs it only at install, but Argo CD runs it on every sync");
	if (!step->is_hook && !step->new_name && !options_have(options, "Force=true"))
		report(plan, step, FINDING_IMMUTABLE_JOB, step->role != ROLE_ORDINARY,
		       "as an ordinary resource it runs once, and a change to its pod fails the "
		       "sync");
}

void check_lifecycle(struct plan *plan, struct step *step)
{
	if (step->is_hook && step->resource->is_task &&
	    step->events & (DELETE_EVENTS | ARGO_PRE_DELETE | ARGO_POST_DELETE))
		report(plan, step, FINDING_DELETE_HOOK, false,
		       step->events & (PRE_DELETE | ARGO_PRE_DELETE)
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
	if (step->is_hook && options_have(options, "Replace=true"))
		report(plan, step, FINDING_REPLACE_ON_HOOK, true,
		       "Replace=true races with the deletion of a hook, which can hang the sync");
}
