/* Where Argo CD runs a hook otherwise than Helm does. */
#include "passes/passes.h"
#include "plan/activity.h"

static void check_install_task(struct plan *plan, struct step *task)
{
	struct fault fault = {
		FINDING_INSTALL_TASK_RERUNS, task,
		.text = "Helm runs it only at install, but Argo CD runs it on every sync{detail}",
		.detail = ""
	};

	if (activity_shows(task, SIGN_FORCES_INIT) && !activity_shows(task, SIGN_CHECKS_FIRST))
		fault.detail = ", and it initialises by force";
	else if (activity_shows(task, SIGN_CREATES) && !activity_shows(task, SIGN_CHECKS_FIRST))
		fault.detail = ", and it writes objects without checking for them";
	else
		fault.harm = HARM_POSSIBLE;
	plan_report(plan, fault);
}

void check_lifecycle(struct plan *plan, struct step *step)
{
	unsigned events = step->hook.events;

	if (!step->place.is_hook)
		return;
	if (step->resource->is_task &&
	    events & (DELETE_EVENTS | ARGO_PRE_DELETE | ARGO_POST_DELETE))
		PLAN_REPORT(plan, FINDING_DELETE_HOOK, step, .harm = HARM_POSSIBLE,
			    .detail = events & (PRE_DELETE | ARGO_PRE_DELETE) ? "3.3" : "2.10",
			    .text = "it runs when the app is deleted only from Argo CD {detail}, "
				    "and without its weight");
	if (!step_is_applied(step))
		return;
	if (step->hook.role == ROLE_TASK && !(events & ON_UPGRADE) &&
	    plan->options.operation == OPERATION_ANY)
		check_install_task(plan, step);
	if (step_has_option(step, ARGO_SYNC_OPTIONS, "Replace=true"))
		PLAN_REPORT(plan, FINDING_REPLACE_ON_HOOK, step,
			    .text = "Replace=true races with the deletion of a hook, which can "
				    "hang the sync");
}
