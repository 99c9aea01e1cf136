/* Argo CD cannot tell an install from an upgrade, so it runs an install Job on every sync. */
#include "passes/passes.h"

#define RERUNS "Helm runs it only at install, but Argo CD runs it on every sync"

void install_task_reruns(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_INSTALL_TASK_RERUNS, .step = step };

	if (!step_is_applied_hook(step) || step->hook.role != ROLE_TASK)
		return;
	if (step->hook.events & ON_UPGRADE || plan->options.operation != OPERATION_ANY)
		return;
	if (activity_shows(step, SIGN_CHECKS_FIRST) ||
	    !activity_shows(step, SIGN_FORCES_INIT | SIGN_CREATES)) {
		fault.harm = HARM_POSSIBLE;
		fault.text = RERUNS;
	} else if (activity_shows(step, SIGN_FORCES_INIT)) {
		fault.text = RERUNS ", and it initialises by force";
	} else {
		fault.text = RERUNS ", and it writes objects without checking for them";
	}
	plan_report(plan, fault);
}
