/*
 * Helm reads any file or URL that a values.schema.json refers to, and may quote it in an error.
 */
#ifndef HOOK2WAVE_CMP_SCHEMAS_H
#define HOOK2WAVE_CMP_SCHEMAS_H

#include "base/arena.h"
#include "base/failure.h"

/* Refuses a reference that leaves its schema, in the current folder's chart and its dependencies.
 */
bool schemas_check(struct arena *arena, struct failure *failure);

#endif
