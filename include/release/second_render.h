/*
 * Compares two renders of one chart. It names the fields that differ, never their values.
 */
#ifndef HOOK2WAVE_RELEASE_SECOND_RENDER_H
#define HOOK2WAVE_RELEASE_SECOND_RENDER_H

#include "release/release.h"

/* Reports what differs in `first`'s plan, which `has_second_render` has kept from guessing. */
bool second_render_compare(struct release *first, struct release *second, struct failure *failure);

#endif
