#include "plan/backups.h"

#include "k8s/details.h"

bool backups_are_exposed(const struct plan *plan, const struct step *step)
{
	if (step->resource->row->backups == BACKUPS_TAKE_ANNOTATIONS)
		return !step_has_sync_option(step, "Prune=false") ||
		       !step_has_option(step, ARGO_COMPARE_OPTIONS, "IgnoreExtraneous");
	VEC_EACH(edit, &step->edits)
		if (same_text(edit->path, BACKUP_LABELS))
			return false;
	VEC_EACH(label, &step->resource->details->backup_labels)
		if (rules_name_tracking_label(plan->options.config, step->rules, label->key))
			return true;
	/* Argo CD adds its label to the resource itself after rendering. */
	return step->resource->details->backup_labels_are_own;
}
