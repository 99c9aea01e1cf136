/*
 * What an Application says of its release: names, sync options and ignored fields.
 */
#ifndef HOOK2WAVE_APP_SPEC_H
#define HOOK2WAVE_APP_SPEC_H

#include "plan/app_settings.h"
#include "yaml/value.h"

/* Texts are in the arena that it was read into. Free `settings`. */
struct app_spec {
	const char *namespace, *release; /* NULL if it does not say, or has a template there */
	struct app_settings settings;
};

/* `body` has the metadata and the spec. Fails if a setting has the wrong shape. */
bool app_spec_read(struct yaml body, struct arena *arena, struct app_spec *app,
		   struct failure *failure);

/* An entry of ignoreDifferences, whose texts are borrowed. */
void app_spec_add_ignored(struct app_settings *settings, const struct value *entry,
			  struct arena *arena);

#endif
