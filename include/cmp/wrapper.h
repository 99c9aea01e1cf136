/*
 * Reads a command line of Helm's, to tell whether it is a `template` that asks for a rewrite.
 */
#ifndef HOOK2WAVE_CMP_WRAPPER_H
#define HOOK2WAVE_CMP_WRAPPER_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"
#include "cmp/rendering.h"

struct helm_call {
	text_list argv; /* for the real Helm, without our own parameters */
	bool opts_in;
	bool reads_input; /* values come from standard input */
	struct rendering rendering;
};

/* For --help: how a template opts in. */
extern const char wrapper_help[];

/* `given` ends with NULL, and is borrowed. Free `call->argv.items` whatever the result. */
bool wrapper_read(const char *const *given, struct helm_call *call, struct arena *arena,
		  struct failure *failure);

/* A copy of its `argv` for one render. The caller frees `items`. */
text_list wrapper_argv(const struct helm_call *call, bool is_upgrade);

#endif
