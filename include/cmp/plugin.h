/*
 * What the plugin is asked for, as a request.
 */
#ifndef HOOK2WAVE_CMP_PLUGIN_H
#define HOOK2WAVE_CMP_PLUGIN_H

#include "render/request.h"

/* In a sidecar: from the current folder and the environment. Texts go into `arena`. */
bool plugin_read_call(struct request *request, struct arena *arena, struct failure *failure);

/* For a request that has its repository and its variables. `json` has the parameters. */
bool plugin_read(struct request *request, const char *json, struct failure *failure);

#endif
