/*
 * Finds the workload behind a Service, for plan/lookup.h. The index lasts for one pass.
 */
#ifndef HOOK2WAVE_PLAN_BACKENDS_H
#define HOOK2WAVE_PLAN_BACKENDS_H

#include "plan/scratch.h"

struct backends *backends_index(struct plan *plan);

const struct step *backends_find(const struct backends *backends, const struct step *service);

#endif
