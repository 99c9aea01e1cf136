/*
 * Private folders in $TMPDIR. Each is locked while its process lives, so that a later run can tell
 * what a killed one has left.
 */
#ifndef HOOK2WAVE_BASE_SCRATCH_H
#define HOOK2WAVE_BASE_SCRATCH_H

#include "base/failure.h"

struct scratch {
	const char *path; /* real, and in the arena */
	int lock;
};

/* Remove it only if it was made. */
bool scratch_make(struct scratch *folder, struct arena *arena, struct failure *failure);
void scratch_remove(const struct scratch *folder);

void scratch_remove_abandoned(void);

#endif
