/* Operators copy labels to the backups that they make, and Argo CD prunes what has its label. */
#include "engines/changes.h"
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"

static bool is_exposed(struct plan *plan, const struct step *step)
{
	const struct details *details = step->resource->details;

	if (step_is(step, KIND_ARANGO_DEPLOYMENT))
		return !options_have(step_options(step, ARGO_SYNC_OPTIONS, &plan->arena),
				     "Prune=false") ||
		       !options_have(step_options(step, ARGO_COMPARE_OPTIONS, &plan->arena),
				     "IgnoreExtraneous");
	VEC_EACH(label, &details->backup_labels)
		if (is_tracking_label(plan, step, label->key))
			return true;
	/* Argo CD adds its label to the Schedule after rendering. */
	return details->backup_labels_are_own;
}

/* Backups also inherit annotations, and Argo CD prunes neither hooks nor these. */
static bool is_spared_anyway(struct plan *plan, const struct step *step)
{
	return step->is_hook ||
	       options_have(step_options(step, ARGO_SYNC_OPTIONS, &plan->arena), "Prune=false");
}

void correct_generated_backups(struct plan *plan, struct step *step)
{
	const struct rule *rule = step->rules->protect_backups;
	bool is_schedule = step_is(step, KIND_VELERO_SCHEDULE);
	struct finding finding = {
		FINDING_GENERATED_BACKUPS, .step = step,
		.text = "its backups inherit Argo CD's tracking label, so a sync can prune them"
	};

	if (!(is_schedule || step_is(step, KIND_ARANGO_DEPLOYMENT)) || !step_is_applied(step) ||
	    step_ignores(step, finding.id) || (rule && rule->protect_backups == ANSWER_NO) ||
	    !is_exposed(plan, step))
		return;
	if (rule &&
	    plan->options.engine->reach >= (is_schedule ? REACH_EVERYTHING : REACH_METADATA)) {
		step->protects_backups = true;
		finding.is_corrected = true;
		finding.rule = rule;
		finding.text =
			is_schedule ? "its Backups get labels without the tracking label, so no "
				      "sync prunes them"
				    : "it and its backups get Prune=false, so no sync prunes them";
	} else if (is_spared_anyway(plan, step)) {
		return;
	} else if (rule &&
		   (plan->options.engine->reach == REACH_NOTHING || step->role != ROLE_ORDINARY)) {
		finding.severity = SEVERITY_WARNING;
	}
	plan_report(plan, finding);
}
