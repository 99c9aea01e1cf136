/*
 * Where sources are found outside Argo CD: the user's checkouts, and a temporary folder that an
 * audit's workers share. A checkout is never written to. Paths are real, and in the arena that is
 * given.
 */
#ifndef HOOK2WAVE_RENDER_WORKSPACE_H
#define HOOK2WAVE_RENDER_WORKSPACE_H

#include "base/mem.h"
#include "render/child.h"

struct checkout {
	const char *repository; /* NULL if it serves for all */
	const char *root;
};

struct workspace {
	SLICE(struct checkout) checkouts;
	struct temp_folder temp;
	const char *own_folder; /* that folder, or one in it that goes when this worker ends */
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

/* A new and empty one, for this process alone. */
bool workspace_make_folder(const struct workspace *workspace, struct arena *arena,
			   const char **folder, struct failure *failure);

/* A folder that the first worker to need it fills, and that all then read. */
struct shared_folder {
	const char *name;
	bool (*fill)(const void *context, const char *folder, struct failure *failure);
	const void *context;
};

bool workspace_share(const struct workspace *workspace, struct shared_folder shared,
		     struct arena *arena, const char **folder, struct failure *failure);
bool workspace_has_shared(const struct workspace *workspace, const char *name, struct arena *arena);

#endif
