/*
 * Finds the Applications in files, folders and lists. Their text waits in a spool, so that
 * memory does not grow with it.
 */
#ifndef HOOK2WAVE_APP_FIND_H
#define HOOK2WAVE_APP_FIND_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"
#include "release/spool.h"
#include "yaml/doc.h"

struct found_app {
	const char *name; /* or the file's, if that could not be read */
	struct position at;
	const char *error; /* why it could not be read, or NULL */
	uint64_t offset;
	size_t len;
};

/* Zero it, and free it whatever the result. */
struct applications {
	VEC(struct found_app) all;
	struct arena arena;
	struct spool spool;
};

/* Whether it is an Application or an ApplicationSet; and whether a text may hold one. */
bool is_application(struct yaml node);
bool may_hold_application(struct str text);

/* `path` may be "-". It fails only if that path itself cannot be read. */
bool applications_find(struct applications *apps, const char *path, struct failure *failure);

/* `doc` borrows from `text`. Free both whatever the result. */
bool applications_parse(const struct applications *apps, const struct found_app *app,
			struct buf *text, struct yaml_doc *doc, struct failure *failure);

void applications_free(struct applications *apps);

#endif
