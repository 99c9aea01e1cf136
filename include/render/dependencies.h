/*
 * Builds the dependencies of an app's chart.
 */
#ifndef HOOK2WAVE_RENDER_DEPENDENCIES_H
#define HOOK2WAVE_RENDER_DEPENDENCIES_H

#include "render/request.h"

/* Whether a failure of `helm template` says that some are missing. */
bool dependencies_are_missing(const struct failure *failure);

/* `folder` is the chart's, or a copy of it. */
bool dependencies_build(const struct request *request, const char *folder, struct failure *failure);

#endif
