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
	const char *path;
	VEC(struct chunk) chunks;
	const struct chunk *chunk; /* the document that has it */
	struct yaml_doc doc;
	size_t item;	      /* its index, if that document is a List */
	struct yaml node;     /* the resource */
	struct yaml body;     /* the same, or an ApplicationSet's template */
	struct yaml deployed; /* `node`, unless a set or a render has made the Application */
	struct yaml_doc deployed_doc;
	bool is_one_of_several, is_in_files;
	bool lacks_name;      /* none could be chosen, since none has the name */
	struct app_spec spec; /* of `deployed` */
	struct change change;
};

/* `path` is a file, a folder or "-", and is borrowed. */
bool application_load(struct application *app, const char *path, struct failure *failure);

/*
 * Of several Applications, `name` picks the one that has it as its own or as its release's. It may
 * be NULL. A lone one has to fit it only with `must_fit`.
 */
bool application_choose(struct application *app, const char *name, bool must_fit,
			struct failure *failure);

/*
 * Takes one that a set or a render has made. Edits go to what has `name_in_files`, which may be
 * NULL. Without such a one they go to a copy of `json`.
 */
bool application_adopt(struct application *app, struct str json, struct position at,
		       const char *name_in_files, struct failure *failure);

bool application_is_set(const struct application *app);

/* The change at a path of its body, as keys with dots. Texts that go into it must last until it is
 * written. */
struct change *application_change(struct application *app, const char *path);

/* Appends the whole file, with the change made. */
bool application_write(struct application *app, struct buf *out, struct failure *failure);

void application_free(struct application *app);

#endif
