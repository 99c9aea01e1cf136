/*
 * Runs many jobs side by side, each in a process group of its own.
 *
 * So one that crashes or overruns ends alone, with all that it has started.
 */
#ifndef HOOK2WAVE_AUDIT_WORKERS_H
#define HOOK2WAVE_AUDIT_WORKERS_H

#include "base/failure.h"

struct workers {
	size_t at_once;
	unsigned seconds;	 /* for each */
	const char *temp_folder; /* each has a TMPDIR in it, which goes when the job ends */
	void *context;
	/* Whether a job can start. If none can while none is running, all is done. */
	bool (*next)(void *context, bool is_idle, size_t *index);
	/* In the child. What it writes to `result` is passed on. */
	bool (*work)(void *context, size_t index, int result);
	/* In the parent. `status` is as from waitpid(). */
	bool (*done)(void *context, size_t index, int result, int status, struct failure *failure);
};

/*
 * Call it while a `struct temp_folder` holds the signals. After a request to stop, it
 * kills every job and fails, and the signal ends the process when that is closed.
 */
bool workers_run(const struct workers *workers, struct failure *failure);

#endif
