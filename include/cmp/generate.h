/*
 * Renders the chart in the current folder as its Application asks.
 */
#ifndef HOOK2WAVE_CMP_GENERATE_H
#define HOOK2WAVE_CMP_GENERATE_H

#include "plan/plan.h"

/* Texts are in the arena given to cmp_render(). */
struct rendering {
	int fd;		       /* of Helm's output; the caller closes it */
	const char *config;    /* the app's own, or NULL */
	const char *namespace; /* or NULL */
	const char *release;
	int operation; /* 1 + an enum operation, or 0 if it is not given */
};

bool cmp_render(struct rendering *rendering, struct arena *arena, struct failure *failure);

#endif
