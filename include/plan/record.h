/*
 * For src/plan alone: turns a fault into a finding, unless `ignore` hides it.
 */
#ifndef HOOK2WAVE_PLAN_RECORD_H
#define HOOK2WAVE_PLAN_RECORD_H

#include "plan/correct.h"

/* Returns `is_corrected`. */
bool plan_record(struct plan *plan, struct fault fault, bool is_corrected);

#endif
