/*
 * Runs many jobs side by side, each in a process group of its own.
 *
 * So a job may change its folder and its environment, and one that crashes or overruns ends
 * alone, with all that it has started.
 */
#ifndef HOOK2WAVE_AUDIT_WORKERS_H
#define HOOK2WAVE_AUDIT_WORKERS_H

#include "base/failure.h"

struct workers {
	size_t count, at_once;
	unsigned seconds; /* for each */
	void *context;
	/* In the child. What it writes to `result` is passed on. */
	void (*work)(void *context, size_t index, int result);
	/* In the parent. `result` is at its start, and `status` is as from waitpid(). */
	void (*done)(void *context, size_t index, int result, int status);
};

/*
 * Call it between child_hold_signals() and child_release_signals(). After a request to stop, it
 * kills every job and fails, and the signal ends the process when it is released.
 */
bool workers_run(const struct workers *workers, struct failure *failure);

#endif
