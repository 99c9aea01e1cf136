/*
 * Keeps an Application's files inside its copy of the repository.
 *
 * The Application's author is not the sidecar's admin, and the sidecar can read
 * other apps' copies and its own credentials.
 */
#ifndef HOOK2WAVE_RENDER_REPOSITORY_H
#define HOOK2WAVE_RENDER_REPOSITORY_H

#include "base/arena.h"
#include "base/failure.h"

/* Another source of the Application, whose files a path names as $NAME/PATH. */
struct lent_repository {
	const char *name, *root;
	const struct lent_repository *next;
};

struct repository {
	const char *root, *folder;	      /* real paths: its top, and the app's folder in it */
	struct arena *arena;		      /* borrowed; holds every path that is returned */
	const struct lent_repository *others; /* a plugin has none */
};

/* The one that `path` starts with, or NULL. */
const struct lent_repository *repository_lent(const struct repository *repository,
					      const char *path);

/* The root of the Git work tree that holds `folder`, a real path; or else that folder. */
const char *repository_around(struct arena *arena, const char *folder);

/* Resolves a parameter's path. As in Argo CD, an absolute one starts at the repository's root. */
bool repository_resolve(const struct repository *repository, const char *path, const char *what,
			const char **resolved, struct failure *failure);

/* Checks a folder that Helm will load, and every symbolic link that it would follow from there. */
bool repository_check_folder(const struct repository *repository, const char *path,
			     struct failure *failure);

#endif
