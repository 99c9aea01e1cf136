/*
 * Judges one Application as it is deployed today, and tries each cure.
 *
 * It is for a worker, and frees nothing.
 */
#ifndef HOOK2WAVE_AUDIT_JUDGE_H
#define HOOK2WAVE_AUDIT_JUDGE_H

#include "app/installation.h"
#include "audit/results.h"
#include "run/run.h"

/* Set all but `today`. */
struct judge {
	struct yaml app;
	request_list requests;
	struct run_settings settings;
	const struct installation *installation;
	struct arena *arena;
	struct failure *failure;
	bool seeks_cure, accepts_empty;
	struct run *today; /* its plan as it is deployed, or NULL if it has none */
};

bool judge_application(struct judge *judge, struct result *result);

#endif
