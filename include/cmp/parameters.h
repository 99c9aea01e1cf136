/*
 * What an Application asks of the plugin: ARGOCD_APP_PARAMETERS, decoded strictly.
 * config/cmp/plugin.yaml announces the same names, and a test keeps the two in step.
 */
#ifndef HOOK2WAVE_CMP_PARAMETERS_H
#define HOOK2WAVE_CMP_PARAMETERS_H

#include "config/config.h"
#include "plan/plan.h"

/* Texts are in the arena that they were decoded into. NULL or empty means not given. */
struct parameters {
	const char *release_name, *namespace, *kube_version, *values, *config, *inline_config;
	const char *ignored_keys;
	struct texts values_files, api_versions;
	struct pairs set, set_string, set_file;
	bool skips_crds, skips_schema, skips_tests, ignores_missing_files, allows_empty;
	int strict;    /* an enum answer */
	int operation; /* 1 + an enum operation, or 0 */
};

/* Appends a line for each, with its name and type. */
void parameters_describe(struct buf *out);

/* `json` may be empty or `null`. */
bool parameters_decode(struct str json, struct arena *arena, struct parameters *parameters,
		       struct failure *failure);

#endif
