/*
 * Reads a command line of Helm's, to tell whether it is a `template` that asks for a rewrite.
 */
#ifndef HOOK2WAVE_CMP_WRAPPER_H
#define HOOK2WAVE_CMP_WRAPPER_H

#include "render/request.h"

/*
 * `given` ends with NULL, and is borrowed. The request's `argv` is for the real Helm, without our
 * own parameters. Texts go into `arena`.
 */
bool wrapper_read(const char *const *given, struct request *request, struct arena *arena,
		  struct failure *failure);

#endif
