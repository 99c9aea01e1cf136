/* Operators copy labels to the backups that they make, and Argo CD prunes what has its label. */
#include "passes/passes.h"
#include "plan/backups.h"

static bool relabel_backups(struct plan *plan, struct fault fault)
{
	const struct details *details = fault.step->resource->details;
	VEC(struct edit) *edits = plan_vector(plan);
	bool any_remain = false;

	VEC_EACH(label, &details->backup_labels) {
		if (rules_name_tracking_label(plan->options.config, fault.step->rules,
					      label->key)) {
			VEC_PUSH(edits,
				 (struct edit){ EDIT_TEXT, BACKUP_LABELS, label->key, NULL });
			continue;
		}
		any_remain = true;
		if (details->backup_labels_are_own)
			VEC_PUSH(edits, (struct edit){ EDIT_TEXT, BACKUP_LABELS, label->key,
						       label->value });
	}
	/* Without any labels in the template, Velero would use the Schedule's own. */
	if (!any_remain)
		VEC_PUSH(edits, (struct edit){ EDIT_TEXT, BACKUP_LABELS,
					       "app.kubernetes.io/created-by", "velero" });
	fault.corrected =
		"its Backups get labels without the tracking label, so no sync prunes them";
	return plan_edit_all(plan, fault, edits->items, edits->len);
}

static bool protect(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_GENERATED_BACKUPS, step,
			       .rule = step->rules->last[RULE_PROTECT_BACKUPS] };

	if (step->resource->row->backups == BACKUPS_TAKE_TEMPLATE_LABELS)
		return relabel_backups(plan, fault);
	fault.corrected = "it and its backups get Prune=false, so no sync prunes them";
	return PLAN_EDIT(plan, fault, NEVER_PRUNE);
}

/* It costs the database its pruning, so the default rule holds back where nothing is at risk. */
static bool is_needless(const struct plan *plan, const struct step *step)
{
	return step->resource->row->backups == BACKUPS_TAKE_ANNOTATIONS &&
	       step->rules->last[RULE_PROTECT_BACKUPS]->is_built_in &&
	       config_tracking(plan->options.config) == TRACKING_BY_ANNOTATION;
}

void generated_backups(struct plan *plan, const struct step *step)
{
	int answer = rules_choice(step->rules, RULE_PROTECT_BACKUPS);

	if (!step->resource->row->backups || !step_is_applied(step))
		return;
	if (answer == ANSWER_NO || !backups_are_exposed(plan, step))
		return;
	if (answer == ANSWER_YES && (is_needless(plan, step) || protect(plan, step)))
		return;
	/* Backups also inherit annotations, and Argo CD prunes neither hooks nor these. */
	if (step->place.is_hook || step_has_sync_option(step, "Prune=false"))
		return;

	struct fault fault = { FINDING_GENERATED_BACKUPS, step,
			       .text = "its backups inherit Argo CD's tracking label, so under "
				       "tracking by label a sync prunes them" };

	if (step->resource->row->backups == BACKUPS_TAKE_ANNOTATIONS)
		fault.remedy =
			(struct remedy){ BY_RULE("protectBackups: true"),
					 .help = "give it and its backups Prune=false, after which "
						 "no sync prunes the database either" };
	/* Argo CD 3 tracks by annotation unless it is told otherwise. */
	fault.is_harmless = config_tracking(plan->options.config) != TRACKING_BY_LABEL;
	if (config_tracking(plan->options.config) != TRACKING_BY_ANNOTATION)
		plan_report(plan, fault);
}
