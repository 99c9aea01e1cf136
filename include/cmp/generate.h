/*
 * Renders the chart in the current folder as its Application asks, in two steps.
 *
 * In between, the caller reads the config, which may say that this is an upgrade.
 */
#ifndef HOOK2WAVE_CMP_GENERATE_H
#define HOOK2WAVE_CMP_GENERATE_H

#include "cmp/arguments.h"
#include "cmp/rendering.h"

/* Zero it, and free `argv.items` whatever the result. */
struct generation {
	struct parameters parameters;
	struct repository repository;
	text_list argv;
	bool is_upgrade; /* `argv` says so */
};

bool cmp_prepare(struct generation *generation, struct rendering *rendering, struct arena *arena,
		 struct failure *failure);
/* The same, once `repository` is set. `json` has the parameters. */
bool cmp_prepare_in(struct generation *generation, const char *json, struct rendering *rendering,
		    struct failure *failure);

/* Tells Helm whether it is an upgrade. cmp_render calls it. */
void cmp_set_operation(struct generation *generation, enum operation operation);
bool cmp_render(struct generation *generation, enum operation operation, int *output,
		struct failure *failure);

#endif
