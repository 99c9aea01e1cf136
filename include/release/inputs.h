/*
 * Lists the files that a path on the command line stands for.
 */
#ifndef HOOK2WAVE_RELEASE_INPUTS_H
#define HOOK2WAVE_RELEASE_INPUTS_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"

/* A folder gives its manifests at any depth, sorted, and anything else itself. Paths are in
 * `arena`. */
bool inputs_list(const char *path, struct arena *arena, text_list *files, struct failure *failure);

#endif
