/*
 * Runs another program with an argument vector, never a shell. It does not outlive a request to
 * stop.
 */
#ifndef HOOK2WAVE_RENDER_CHILD_H
#define HOOK2WAVE_RENDER_CHILD_H

#include "base/failure.h"

#include <signal.h>

/* A list of environment variables, in which the first of a name counts. */
struct variable {
	const char *name, *value;
	const struct variable *next;
};

/* The texts are borrowed. */
void variable_add(const struct variable **variables, const char *name, const char *value,
		  struct arena *arena);

/* Its value there, or else in our environment. An empty one gives `fallback`. */
const char *variable_or(const struct variable *variables, const char *name, const char *fallback);

/* All is borrowed, and all but `argv` may be zero. */
struct child {
	const char *const *argv;
	const char *folder;
	const struct variable *variables; /* on top of our environment */
	const char *program;		  /* in place of argv[0] on PATH */
	struct str input;
	/*
	 * With this it stands in our place. It has our standard error, and without `input` our
	 * standard input. If it fails, this gets its status and the failure has no message.
	 */
	int *exit_status;
};

/*
 * A folder in TMPDIR. While it is open, signals are held: one that would end this process ends only
 * its child, so that it can clean up. Close it only if it was opened.
 */
struct temp_folder {
	const char *path; /* real */
	int lock;
	sigset_t signals;
};

bool temp_folder_open(struct temp_folder *folder, struct arena *arena, struct failure *failure);
void temp_folder_close(const struct temp_folder *folder);

/* While signals are held: waits until a child ends, or gives false on a request to stop. */
bool child_await_any(void);

/*
 * If `output` is not NULL it gets a descriptor of what the child printed, which the caller closes.
 * If the child fails, the message holds what it said.
 */
bool child_run(const struct child *child, int *output, struct failure *failure);

/* Makes this process the child. Returns only if that fails, with the cause in errno. */
void child_become(const struct child *child);

#endif
