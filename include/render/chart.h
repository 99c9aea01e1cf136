/*
 * Renders a chart with `helm template`, and builds its dependencies if they are missing.
 */
#ifndef HOOK2WAVE_RENDER_CHART_H
#define HOOK2WAVE_RENDER_CHART_H

#include "render/request.h"

/* The request has its `argv`. The caller closes `output`. */
bool chart_render(struct request *request, struct variant variant, int *output,
		  struct failure *failure);

#endif
