/*
 * Compares two renders of one chart. It names the fields that differ, never their values.
 */
#ifndef HOOK2WAVE_RELEASE_SECOND_RENDER_H
#define HOOK2WAVE_RELEASE_SECOND_RENDER_H

#include "release/release.h"

/* Replaces the guesses about unstable Secrets in `first`'s plan with what the two show. */
bool second_render_compare(struct release *first, struct release *second, struct failure *failure);

#endif
