/*
 * Renders a chart with `helm template`, and builds its dependencies if they are missing.
 */
#ifndef HOOK2WAVE_RENDER_CHART_H
#define HOOK2WAVE_RENDER_CHART_H

#include "render/request.h"

/* The request has its `argv`. The caller closes `output`. */
bool chart_render(struct request *request, struct variant variant, int *output,
		  struct failure *failure);

/* Whether that take can differ from the first, which has been made. */
bool chart_has_take(const struct request *request, enum take take);

#endif
