/*
 * An Application or ApplicationSet, and the settings that a release needs of it.
 *
 * It is read as a release of one resource, so that it is edited and written as any other.
 */
#ifndef HOOK2WAVE_RELEASE_APPLICATION_H
#define HOOK2WAVE_RELEASE_APPLICATION_H

#include "release/app_spec.h"
#include "release/reader.h"

/* Zeroed, it can be freed. It owns all that it holds, and must not move. */
struct application {
	struct config no_rules;
	struct matcher matcher;
	struct release file;
	struct step_reader reader;
	const struct step *step; /* the one that is meant, in that file */
	struct yaml body;
	const char *body_path; /* "" or, in an ApplicationSet, that of the template and a dot */
	struct app_spec spec;
};

/* Then read the file into `file`, and call application_check(). */
void application_init(struct application *app);

/* Of several, `name` picks the one that has it as its own or as its release's. It may be NULL. */
bool application_check(struct application *app, const char *path, const char *name,
		       struct failure *failure);

void application_free(struct application *app);

#endif
