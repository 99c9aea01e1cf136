/*
 * Another revision of a checkout, as files in a temporary folder. The checkout and its index are
 * only read.
 */
#ifndef HOOK2WAVE_RENDER_GIT_REVISION_H
#define HOOK2WAVE_RENDER_GIT_REVISION_H

#include "render/workspace.h"

/* `top` is that of a work tree. `folder` is real, and in `arena`. */
bool git_revision_export(const struct workspace *workspace, const char *top, const char *revision,
			 struct arena *arena, const char **folder, struct failure *failure);

#endif
