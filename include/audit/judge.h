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

bool judge_application(struct yaml app, request_list requests, struct run_settings settings,
		       const struct installation *installation, struct arena *arena,
		       struct result *result, struct failure *failure);

#endif
