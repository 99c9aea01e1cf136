/*
 * Runs another program with an argument vector, never a shell. It does not outlive a request to
 * stop.
 */
#ifndef HOOK2WAVE_CMP_CHILD_H
#define HOOK2WAVE_CMP_CHILD_H

#include "base/failure.h"

#include <signal.h>

enum { STREAM_COUNT = 3 };

/* In between, a signal that would end this process ends only its child, so that it can clean up. */
sigset_t child_hold_signals(void);
void child_release_signals(const sigset_t *before);

/* While they are held: waits until a child ends, or gives false on a request to stop. */
bool child_await_any(void);

/*
 * `streams` are its input, a file for its output, and its errors. That file is then rewound. It is
 * a failure if the file has not taken all of the output. `status` is as from waitpid().
 */
bool child_run(const char *program, const char *const *argv, const int *streams, int *status,
	       struct failure *failure);

/*
 * The child reads `input`. If `output` is not NULL it gets a descriptor of what the child printed,
 * which the caller closes. If the child fails, the message holds what it said.
 */
bool child_capture(const char *program, const char *const *argv, struct str input, int *output,
		   struct failure *failure);

#endif
