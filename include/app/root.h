/*
 * A chart or a kustomization that is given in place of Applications, since it renders them.
 */
#ifndef HOOK2WAVE_APP_ROOT_H
#define HOOK2WAVE_APP_ROOT_H

#include "app/sources.h"

enum root_type { NO_ROOT, ROOT_CHART, ROOT_KUSTOMIZATION };

enum root_type root_type_of(const char *path, struct arena *arena);

/* `values` are the files of --values. Texts go into `arena`. */
bool root_request(const char *path, const text_list *values, struct surroundings where,
		  struct arena *arena, struct request *request, struct failure *failure);

#endif
