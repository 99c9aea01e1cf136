/* A Job's pod cannot be updated, and a Job that is no hook is never deleted to make way. */
#include "evidence/guess.h"
#include "passes/passes.h"

static void report_fixed_name(struct plan *plan, const struct step *job)
{
	struct fault fault = {
		FINDING_IMMUTABLE_JOB, job,
		.text = "it runs once, since it is no hook, and a change to its pod fails the sync"
	};

	if (guess_ends_in_revision(str_of(job->resource->name)))
		fault.text = "a change to its pod fails the sync, because its name stays the same: "
			     "under Argo CD a release's revision is always 1";
	else if (job->hook.role == ROLE_ORDINARY)
		fault.harm = HARM_POSSIBLE;
	plan_report(plan, fault);
}

void immutable_job(struct plan *plan, const struct step *step)
{
	static const struct remedy delete_it = {
		BY_HELP_ALONE, .help = "delete the failed Job before you retry the sync"
	};

	if (!step_is_tracked_job(step))
		return;
	if (!step_has_sync_option(step, "Force=true") && !step_new_name(step))
		report_fixed_name(plan, step);
	if (rules_choice(step->rules, RULE_RUN) == RUN_ON_CHANGE && step_new_name(step))
		PLAN_REPORT(plan, FINDING_IMMUTABLE_JOB, step, .harm = HARM_POSSIBLE,
			    .is_shared = true, .remedy = delete_it,
			    .text = "it runs once for each change, so no retry runs it again after "
				    "a failure");
}
