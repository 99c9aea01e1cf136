/* A Job that is no hook is compared and healed like anything else. */
#include "passes/passes.h"

static bool loses_ttl(const struct step *step)
{
	VEC_EACH(edit, &step->edits)
		if (same_text(edit->key, REMOVE_TTL.key))
			return true;
	return false;
}

/* Once Kubernetes has deleted it, the app is OutOfSync, and self-heal runs it again. */
static void replace_ttl(struct plan *plan, const struct step *step)
{
	static const struct remedy by_values = {
		BY_HELP_ALONE, .help = "remove the TTL in the chart's values, or pass the render "
				       "through hook2wave, which does"
	};
	struct fault fault = { FINDING_JOB_RERUNS, step, .remedy = by_values };
	int ttl = step->resource->ttl;

	fault.text = plan_say(
		plan, "its TTL deletes it after %d s, and self-heal then runs it again", ttl);
	fault.corrected = plan_say(
		plan,
		"its TTL of %d s would have self-heal run it again, so Force=true replaces it",
		ttl);
	if (step_can_take_force(step))
		PLAN_EDIT(plan, fault, REMOVE_TTL, RECREATE_ON_REFUSAL);
	else
		PLAN_EDIT(plan, fault, REMOVE_TTL);
}

void job_reruns(struct plan *plan, const struct step *step)
{
	if (!step_is_tracked_job(step))
		return;
	if (step->resource->ttl != NO_TTL && !loses_ttl(step))
		replace_ttl(plan, step);
	if (step_has_sync_option(step, "Force=true") && step_has_sync_option(step, "Replace=true"))
		PLAN_REPORT(plan, FINDING_JOB_RERUNS, step, .harm = HARM_POSSIBLE,
			    .text = "Force=true,Replace=true runs it on every sync, changed or "
				    "not, and twice in some versions");
}
