/*
 * Compares two renders of one chart. It names the fields that differ, never their values.
 */
#ifndef HOOK2WAVE_RELEASE_SECOND_RENDER_H
#define HOOK2WAVE_RELEASE_SECOND_RENDER_H

#include "release/release.h"

/* Notes what differs in `first`'s plan, for the passes of the scope SECOND_RENDER. */
bool second_render_compare(struct release *first, struct release *second, struct failure *failure);

#endif
