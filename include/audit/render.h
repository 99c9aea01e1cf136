/*
 * Finds a source's files, tells its type and renders it. See audit/source.h.
 *
 * A chart that opts in is left for source_run_helm, once the caller has read its config.
 */
#ifndef HOOK2WAVE_AUDIT_RENDER_H
#define HOOK2WAVE_AUDIT_RENDER_H

#include "audit/source.h"

bool render_source(struct renderer *renderer, struct yaml node, struct app_source *source);

#endif
