/*
 * Whether Argo CD could prune the backups that an operator makes from a resource.
 */
#ifndef HOOK2WAVE_PLAN_BACKUPS_H
#define HOOK2WAVE_PLAN_BACKUPS_H

#include "plan/plan.h"

/* Where a Velero Schedule has the labels of its Backups. */
#define BACKUP_LABELS "spec.template.metadata.labels"

/* With the edits that the step has so far. Its kind's row must have `backups`. */
bool backups_are_exposed(const struct plan *plan, const struct step *step);

#endif
