/* A Job's pod cannot be updated, and a Job that is no hook is never deleted to make way. */
#include "passes/passes.h"

void immutable_job(struct plan *plan, const struct step *step)
{
	static const struct remedy delete_it = {
		BY_HELP_ALONE, .help = "delete the failed Job before you retry the sync"
	};

	if (!step_is_tracked_job(step))
		return;
	if (!step_has_sync_option(step, "Force=true") && !step_new_name(step))
		PLAN_REPORT(plan, FINDING_IMMUTABLE_JOB, step,
			    .harm = step->hook.role == ROLE_ORDINARY ? HARM_POSSIBLE : HARM_LIKELY,
			    .text = "as an ordinary resource it runs once, and a change to its pod "
				    "fails the sync");
	if (rules_choice(step->rules, RULE_RUN) == RUN_ON_CHANGE && step_new_name(step))
		PLAN_REPORT(plan, FINDING_IMMUTABLE_JOB, step, .harm = HARM_POSSIBLE,
			    .is_shared = true, .remedy = delete_it,
			    .text = "it runs once for each change, so no retry runs it again after "
				    "a failure");
}
