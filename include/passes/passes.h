/*
 * The passes. Each reads the plan (plan/lookup.h), and asks it for corrections (plan/correct.h).
 * They are declared by their rows in passes/pipeline.def and findings/table.def.
 */
#ifndef HOOK2WAVE_PASSES_PASSES_H
#define HOOK2WAVE_PASSES_PASSES_H

#include "plan/activity.h"
#include "plan/correct.h"
#include "plan/lookup.h"

#define ON_EACH(name, ...) void name(struct plan *plan, const struct step *step);
#define ON_RELEASE(name, ...) void name(struct plan *plan);
#define OF_THE_PLAN(...)
#define IN_PIPELINE
#define BY_THE_DRIVER
#define CORRECTS(how)
#define FINDING(constant, id, pass, ...) pass
#include "findings/table.def"
#include "passes/pipeline.def"
#undef ON_EACH
#undef ON_RELEASE
#undef OF_THE_PLAN
#undef FINDING

#endif
