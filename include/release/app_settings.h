/*
 * Adds to an Application what its release needs, and says what was done.
 */
#ifndef HOOK2WAVE_RELEASE_APP_SETTINGS_H
#define HOOK2WAVE_RELEASE_APP_SETTINGS_H

#include "release/application.h"

enum setting_state {
	SETTING_ADDED,
	SETTING_LEFT_ALONE, /* to add it could do harm */
	SETTING_TO_MEND,    /* a warning: the user has to edit the Application */
};

/* Its texts last as long as the plan and the Application. */
struct setting {
	enum setting_state state;
	const char *text;
	const struct finding *cause; /* or NULL */
};

/* The caller frees `items`. */
typedef VEC(struct setting) settings;

/* Plans the edits that add what is missing, and lists them. */
settings application_merge(struct application *app, const struct plan *plan);

#endif
