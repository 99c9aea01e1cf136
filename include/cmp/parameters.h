/*
 * What an Application asks of the plugin: ARGOCD_APP_PARAMETERS, decoded strictly.
 * config/cmp/plugin.yaml announces the same names, and a test keeps the two in step.
 */
#ifndef HOOK2WAVE_CMP_PARAMETERS_H
#define HOOK2WAVE_CMP_PARAMETERS_H

#include "render/request.h"

/* Appends a line for each, with its name and type. */
void parameters_describe(struct buf *out);

/* Sets the request's `chart` and `opt_in`. `json` may be empty or `null`. */
bool parameters_decode(struct str json, struct request *request, struct failure *failure);

#endif
