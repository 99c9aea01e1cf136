/*
 * Why the job could not be done. A function that can fail fills one in and
 * returns false; only cli/ prints it. A message never quotes a manifest.
 */
#ifndef HOOK2WAVE_BASE_FAILURE_H
#define HOOK2WAVE_BASE_FAILURE_H

#include "base/arena.h"

struct position {
	const char *file;      /* borrowed for the whole run; NULL if there is no place */
	uint32_t line, column; /* from 1; 0 if unknown */
};

#define NOWHERE ((struct position){ 0 })

/* Owns its message. A zeroed failure is ready for use. */
struct failure {
	struct position at;
	struct buf message;
	bool is_skip; /* nothing is wrong with the input, but hook2wave cannot render it here */
};

void failure_set(struct failure *failure, struct position at, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Records a failure and is false: `return FAIL(...)`. */
#define FAIL(...) (failure_set(__VA_ARGS__), false)

#define SKIP(failure, ...)                                                                         \
	(failure_set(failure, NOWHERE, __VA_ARGS__), (failure)->is_skip = true, false)

/* The same, for "cannot `action`: " and the text of errno. */
void failure_set_errno(struct failure *failure, const char *file, const char *action);
#define FAIL_ERRNO(...) (failure_set_errno(__VA_ARGS__), false)

/* "file:line: message", in `arena`. The failure is then empty. */
const char *failure_take(struct failure *failure, struct arena *arena);

/* Adds "file:line:column", as much of it as is known. */
void position_format(struct buf *out, struct position at);

#endif
