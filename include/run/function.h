/*
 * hook2wave as a KRM function, such as Kustomize runs: the input is one ResourceList.
 */
#ifndef HOOK2WAVE_RUN_FUNCTION_H
#define HOOK2WAVE_RUN_FUNCTION_H

#include "release/release.h"

/* Texts are in the config's arena, or NULL. */
struct function_call {
	bool has_config;
	const char *release, *namespace;
};

/* For a release that is spooled but not yet read. If it has a functionConfig, `config` becomes the
 * plan's config with that on top. */
bool function_read(struct release *release, struct config *config, struct function_call *call,
		   struct failure *failure);

#endif
