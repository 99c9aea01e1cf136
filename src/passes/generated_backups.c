/* Operators copy labels to the backups that they make, and Argo CD prunes what has its label. */
#include "passes/passes.h"

#define BACKUP_LABELS "spec.template.metadata.labels"

static bool is_exposed(const struct plan *plan, const struct step *step)
{
	if (step_is(step, KIND_ARANGO_DEPLOYMENT))
		return !step_has_option(step, ARGO_SYNC_OPTIONS, "Prune=false") ||
		       !step_has_option(step, ARGO_COMPARE_OPTIONS, "IgnoreExtraneous");
	VEC_EACH(label, &step->resource->details->backup_labels)
		if (rules_name_tracking_label(plan->options.config, step->rules, label->key))
			return true;
	/* Argo CD adds its label to the Schedule after rendering. */
	return step->resource->details->backup_labels_are_own;
}

static bool relabel_backups(struct plan *plan, struct fault fault)
{
	const struct details *details = fault.step->resource->details;
	VEC(struct edit) edits = { 0 };
	bool any_remain = false;

	VEC_EACH(label, &details->backup_labels) {
		bool tracks = rules_name_tracking_label(plan->options.config, fault.step->rules,
							label->key);

		any_remain |= !tracks;
		if (tracks || details->backup_labels_are_own)
			VEC_PUSH(&edits, (struct edit){ EDIT_TEXT, BACKUP_LABELS, label->key,
							tracks ? NULL : label->value });
	}
	/* Without any labels in the template, Velero would use the Schedule's own. */
	if (!any_remain)
		VEC_PUSH(&edits, (struct edit){ EDIT_TEXT, BACKUP_LABELS,
						"app.kubernetes.io/created-by", "velero" });
	fault.corrected =
		"its Backups get labels without the tracking label, so no sync prunes them";

	bool corrected = plan_edit_all(plan, fault, edits.items, edits.len);

	free(edits.items);
	return corrected;
}

/* The operator copies an ArangoDeployment's annotations to its backups. */
static bool annotate_backups(struct plan *plan, struct fault fault)
{
	fault.corrected = "it and its backups get Prune=false, so no sync prunes them";
	return PLAN_EDIT(plan, fault, SYNC_OPTION("Prune=false"),
			 { EDIT_OPTION, ANNOTATIONS, ARGO_COMPARE_OPTIONS, "IgnoreExtraneous" });
}

void protect_backups(struct plan *plan, struct step *step)
{
	int answer = rules_choice(step->rules, RULE_PROTECT_BACKUPS);
	struct fault fault = { FINDING_GENERATED_BACKUPS, step,
			       .rule = step->rules->last[RULE_PROTECT_BACKUPS] };
	bool is_schedule = step_is(step, KIND_VELERO_SCHEDULE);

	if (!(is_schedule || step_is(step, KIND_ARANGO_DEPLOYMENT)) || !step_is_applied(step) ||
	    answer == ANSWER_NO || !is_exposed(plan, step))
		return;
	if (answer && (is_schedule ? relabel_backups(plan, fault) : annotate_backups(plan, fault)))
		return;
	/* Backups also inherit annotations, and Argo CD prunes neither hooks nor these. */
	if (!step->place.is_hook && !step_has_option(step, ARGO_SYNC_OPTIONS, "Prune=false"))
		PLAN_REPORT(plan, fault.id, step, .harm = answer ? HARM_LIKELY : HARM_POSSIBLE,
			    .text = "its backups inherit Argo CD's tracking "
				    "label, so a sync can prune them");
}
