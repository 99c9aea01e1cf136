/*
 * Argo CD shows neither Helm nor a plugin the Application's ignoreDifferences. So a parameter tells
 * the wrapper and the plugin which keys of hook Secrets it ignores: "SECRET/KEY SECRET/KEY".
 */
#ifndef HOOK2WAVE_APP_IGNORED_KEYS_H
#define HOOK2WAVE_APP_IGNORED_KEYS_H

#include "app/additions.h"

/* Plans the edit that makes the parameter list what the Application ignores. */
void ignored_keys_write(struct application *app, const request_list *sources,
			const struct plan *plan, additions *list);

/* Adds what the parameter says to `settings`, with texts in `arena`. `keys` may be NULL. */
bool ignored_keys_read(const char *keys, struct app_settings *settings, struct arena *arena,
		       struct failure *failure);

#endif
