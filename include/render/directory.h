/*
 * Lists plain manifests, as spec.source.directory picks them.
 */
#ifndef HOOK2WAVE_RENDER_DIRECTORY_H
#define HOOK2WAVE_RENDER_DIRECTORY_H

#include "render/request.h"

/* The globs are borrowed, and may be empty. */
struct directory_settings {
	struct str include, exclude;
	bool recurses;
};

/* Whether a path fits one of Argo CD's globs, which have {a,b}, and whose "*" takes in slashes. */
bool directory_glob_fits(struct str glob, const char *path, struct arena *arena);

/* Gives the request its files. */
bool directory_list(struct request *request, struct directory_settings settings,
		    struct failure *failure);

#endif
