/*
 * Finds the workload behind a Service.
 */
#ifndef HOOK2WAVE_PLAN_BACKENDS_H
#define HOOK2WAVE_PLAN_BACKENDS_H

#include "plan/plan.h"

struct label_use {
	uint32_t step, next, count;
};

/* Set `plan`, which is borrowed, and zero the rest. The index is built on first use. */
struct backends {
	const struct plan *plan;
	struct table first_use;
	VEC(struct label_use) uses;
	bool is_built;
};

/* Of those that the Service selects, the one that a sync reaches first; or NULL. */
struct step *backends_find(struct backends *backends, const struct step *service);

void backends_free(struct backends *backends);

#endif
