/*
 * The corrections and checks that engines choose from. Each is one file of this folder.
 */
#ifndef HOOK2WAVE_PASSES_PASSES_H
#define HOOK2WAVE_PASSES_PASSES_H

#include "plan/plan.h"

/* Over the whole release, in the order in which they must run. */
void correct_large_weight(struct plan *plan);
void correct_pinned_need(struct plan *plan);
void correct_twin(struct plan *plan);
void correct_upgrade_only_task(struct plan *plan);
void correct_awaited_job(struct plan *plan);
void correct_early_claim(struct plan *plan);
void correct_late_need(struct plan *plan);
void correct_missing_crd(struct plan *plan);
void check_dropped_need(struct plan *plan);
void check_renamed_job(struct plan *plan);
void check_same_weight_tasks(struct plan *plan);

/* Over one step. */
void correct_short_ttl(struct plan *plan, struct step *step);
void correct_too_large(struct plan *plan, struct step *step);
void correct_not_a_string(struct plan *plan, struct step *step);
void correct_generated_backups(struct plan *plan, struct step *step);
void check_lifecycle(struct plan *plan, struct step *step);
void check_unconverted_hook(struct plan *plan, struct step *step);

#endif
