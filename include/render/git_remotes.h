/*
 * Reads a checkout's remotes from its config, since many images that run CI have no Git.
 */
#ifndef HOOK2WAVE_RENDER_GIT_REMOTES_H
#define HOOK2WAVE_RENDER_GIT_REMOTES_H

#include "base/arena.h"
#include "base/mem.h"

/* Adds their URLs, in `arena`. A remote that is a local path is left out. */
void git_remotes_list(const char *root, struct arena *arena, text_list *urls);

#endif
