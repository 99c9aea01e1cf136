/*
 * Builds the dependencies of an app's chart.
 */
#ifndef HOOK2WAVE_RENDER_DEPENDENCIES_H
#define HOOK2WAVE_RENDER_DEPENDENCIES_H

#include "render/repository.h"

/* Whether a failure of `helm template` says that some are missing. */
bool dependencies_are_missing(const struct failure *failure);

bool dependencies_build(const struct repository *repository, struct failure *failure);

#endif
