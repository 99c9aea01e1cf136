/*
 * Turns the sources of an Application into requests, as Argo CD's repo-server reads them.
 */
#ifndef HOOK2WAVE_APP_SOURCES_H
#define HOOK2WAVE_APP_SOURCES_H

#include "app/installation.h"

/* What an app is rendered in. Both are borrowed. */
struct surroundings {
	const struct workspace *workspace;
	const struct installation *installation;
};

/* It fetches remote charts, but renders nothing. Texts go into `arena`. */
bool app_sources_read(struct yaml app, struct surroundings where, struct arena *arena,
		      request_list *requests, struct failure *failure);

/*
 * Without a checkout: one request for each source, which has only its `opt_in`. Files count if they
 * are at the source's path under the current folder. `unread_config` gets one that is not, or NULL.
 * `body` is an Application, or a set's template.
 */
bool app_sources_peek(struct yaml body, struct arena *arena, request_list *requests,
		      const char **unread_config, struct failure *failure);

/* Whether a source's path under the current folder holds what hook2wave wrote. */
bool app_holds_our_output(struct yaml body, struct arena *arena);

#endif
