/*
 * Compares two renders of one chart. It names the fields that differ, never their values.
 */
#ifndef HOOK2WAVE_RUN_SECOND_RENDER_H
#define HOOK2WAVE_RUN_SECOND_RENDER_H

#include "release/release.h"

/*
 * Notes what differs in `first`'s plan, for the passes of the scope SECOND_RENDER. Unless `wanted`
 * is NULL, it looks only at the resources that this picks in `first`.
 */
bool second_render_compare(struct release *first, struct release *second, step_filter wanted,
			   struct contrast *contrast, struct failure *failure);

/* Notes which keys each ConfigMap and Secret has at an install. `install` must outlive `upgrade`'s
 * passes. */
void second_render_note_install(struct plan *upgrade, const struct plan *install);

/* Takes out of `contrast` what would differ between any two renders. */
void second_render_drop_unstable(struct plan *plan, struct contrast *contrast);

#endif
