/*
 * Turns the sources of an Application into requests, as Argo CD's repo-server reads them.
 */
#ifndef HOOK2WAVE_APP_SOURCES_H
#define HOOK2WAVE_APP_SOURCES_H

#include "render/request.h"

/* It fetches remote charts, but renders nothing. Texts go into `arena`. */
bool app_sources_read(struct yaml app, const struct workspace *workspace, struct arena *arena,
		      request_list *requests, struct failure *failure);

#endif
