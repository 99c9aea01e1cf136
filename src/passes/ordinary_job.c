/* A Job that is no hook is compared and healed like anything else, although it cannot be updated.
 */
#include "passes/passes.h"

static const struct remedy for_ttl = {
	"remove the TTL in the chart's values, or pass the render through hook2wave, which does",
	.type = REMEDY_NONE
};

static const struct remedy for_failed_run = { "delete the failed Job before you retry the sync",
					      .type = REMEDY_NONE };

static bool loses_ttl(const struct step *step)
{
	VEC_EACH(edit, &step->edits)
		if (same_text(edit->key, REMOVE_TTL.key))
			return true;
	return false;
}

/* Once Kubernetes has deleted it, the app is OutOfSync, and self-heal runs it again. */
static void replace_ttl(struct plan *plan, struct step *step)
{
	struct fault fault = {
		FINDING_JOB_RERUNS,
		step,
		.number = step->resource->ttl,
		.remedy = &for_ttl,
		.text = "its TTL deletes it after {number} s, and self-heal then runs it again",
		.corrected = "its TTL of {number} s would have self-heal run it again, so "
			     "Force=true replaces it"
	};

	if (step_sets_option(step, "Force=") ||
	    step_has_option(step, ARGO_SYNC_OPTIONS, "ServerSideApply=true"))
		PLAN_EDIT(plan, fault, REMOVE_TTL);
	else
		PLAN_EDIT(plan, fault, REMOVE_TTL, RECREATE_ON_REFUSAL);
}

void check_ordinary_job(struct plan *plan, struct step *step)
{
	if (!step->resource->is_task || !step_is_tracked(step) ||
	    step->resource->has_generated_name)
		return;
	if (step->resource->ttl != NO_TTL && !loses_ttl(step))
		replace_ttl(plan, step);
	if (!step_has_option(step, ARGO_SYNC_OPTIONS, "Force=true") && !step_new_name(step))
		PLAN_REPORT(plan, FINDING_IMMUTABLE_JOB, step,
			    .harm = step->hook.role == ROLE_ORDINARY ? HARM_POSSIBLE : HARM_LIKELY,
			    .text = "as an ordinary resource it runs once, and a change to its pod "
				    "fails the sync");
	if (rules_choice(step->rules, RULE_RUN) == RUN_ON_CHANGE && step_new_name(step))
		PLAN_REPORT(plan, FINDING_IMMUTABLE_JOB, step, .harm = HARM_POSSIBLE,
			    .is_shared = true, .remedy = &for_failed_run,
			    .text = "it runs once for each change, so no retry runs it again after "
				    "a failure");
	if (step_has_option(step, ARGO_SYNC_OPTIONS, "Force=true") &&
	    step_has_option(step, ARGO_SYNC_OPTIONS, "Replace=true"))
		PLAN_REPORT(plan, FINDING_JOB_RERUNS, step, .harm = HARM_POSSIBLE,
			    .text = "Force=true,Replace=true runs it on every sync, changed or "
				    "not, and twice in some versions");
}
