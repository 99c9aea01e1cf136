/*
 * Finds the fields in which two versions of a resource differ. It never gives their values.
 */
#ifndef HOOK2WAVE_RELEASE_FIELDS_H
#define HOOK2WAVE_RELEASE_FIELDS_H

#include "plan/plan.h"
#include "yaml/doc.h"

/*
 * Its texts are in `arena`. `named` is NULL if the two are the same. Unless `app` is NULL, what
 * that keeps a sync from writing is left out.
 */
struct difference fields_compare(const struct step *step, struct yaml a, struct yaml b,
				 const struct app_settings *app, struct arena *arena);

#endif
