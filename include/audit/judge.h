/*
 * Judges one Application as it is deployed today, and tries each cure.
 *
 * It is for a worker, and frees nothing.
 */
#ifndef HOOK2WAVE_AUDIT_JUDGE_H
#define HOOK2WAVE_AUDIT_JUDGE_H

#include "audit/results.h"
#include "run/run.h"

struct result judge_application(const char *name, struct yaml app, struct run_settings settings,
				const struct workspace *workspace, struct arena *arena);

#endif
