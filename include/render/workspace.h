/*
 * Where sources are found outside Argo CD: the user's checkouts, and a temporary folder that an
 * audit's workers share. A checkout is never written to. Paths are real, and in the arena that is
 * given.
 */
#ifndef HOOK2WAVE_RENDER_WORKSPACE_H
#define HOOK2WAVE_RENDER_WORKSPACE_H

#include "base/mem.h"
#include "render/child.h"
#include "render/repository.h"

struct checkout {
	const char *repository; /* NULL if it serves for all */
	const char *root;
};

struct workspace {
	SLICE(struct checkout) checkouts;
	struct temp_folder temp;
};

/* `arguments` are those of --repo. If this succeeds, the caller closes `temp`. */
bool workspace_open(struct workspace *workspace, const text_list *arguments, struct arena *arena,
		    struct failure *failure);

/* The same for each spelling of a URL: https://user@host/path.git/ and git@host:path are host/path.
 */
const char *repository_of_url(struct str url, struct arena *arena);

/* NULL if none was given. */
const char *workspace_checkout(const struct workspace *workspace, const char *url,
			       struct arena *arena);

/* Fetches a chart, unless another worker has. `name` is NULL if the URL is the chart's own. */
struct chart_address {
	const char *url, *name, *version;
};

bool workspace_chart(const struct workspace *workspace, struct chart_address address,
		     struct arena *arena, const char **folder, struct failure *failure);

/* Points `repository` at a copy of it. No other worker uses that app's folder until this one ends.
 */
bool workspace_move_to_copy(const struct workspace *workspace, struct repository *repository,
			    struct failure *failure);

#endif
