/*
 * Helm reads any file or URL that a values.schema.json refers to, and may quote it in an error.
 */
#ifndef HOOK2WAVE_RENDER_SCHEMAS_H
#define HOOK2WAVE_RENDER_SCHEMAS_H

#include "render/repository.h"

/* Refuses a reference that leaves its schema, in the app's chart and its dependencies. */
bool schemas_check(const struct repository *repository, struct failure *failure);

#endif
