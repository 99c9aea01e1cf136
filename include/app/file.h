/*
 * One Application or ApplicationSet, in the file that it came from. An edit leaves every other byte
 * of that file as it is.
 */
#ifndef HOOK2WAVE_APP_FILE_H
#define HOOK2WAVE_APP_FILE_H

#include "app/spec.h"
#include "yaml/change.h"
#include "yaml/split.h"

/* Zero it, and free it whatever the result. It owns all that it holds, and must not move. */
struct application {
	struct arena arena;
	VEC(struct chunk) chunks;
	const struct chunk *chunk; /* the document that has it */
	struct yaml_doc doc;
	size_t item;	  /* its index, if that document is a List */
	struct yaml node; /* the resource */
	struct yaml body; /* the same, or an ApplicationSet's template */
	bool is_one_of_several;
	struct app_spec spec;
	struct change change;
};

/*
 * `path` is a file, a folder or "-". Of several Applications, `name` picks the one that has it as
 * its own or as its release's. It may be NULL. A lone one has to fit it only with `must_fit`.
 */
bool application_read(struct application *app, const char *path, const char *name, bool must_fit,
		      struct failure *failure);

/* The change at a path of its body, as keys with dots. Texts that go into it must last until it is
 * written. */
struct change *application_change(struct application *app, const char *path);

/* Appends the whole file, with the change made. */
bool application_write(struct application *app, struct buf *out, struct failure *failure);

void application_free(struct application *app);

#endif
