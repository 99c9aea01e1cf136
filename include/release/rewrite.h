/*
 * Carries a finished plan out on a release's text.
 *
 * Every edit is made and verified before anything is written. The results go back
 * into the spool as patches.
 */
#ifndef HOOK2WAVE_RELEASE_REWRITE_H
#define HOOK2WAVE_RELEASE_REWRITE_H

#include "release/pieces.h"

bool rewrite_release(struct release *release, struct failure *failure);

#endif
