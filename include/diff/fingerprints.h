/*
 * Digests of what a rewritten release will write.
 */
#ifndef HOOK2WAVE_DIFF_FINGERPRINTS_H
#define HOOK2WAVE_DIFF_FINGERPRINTS_H

#include "k8s/immutable.h"
#include "release/release.h"

/* `prints` has room for each step, by index. Those of dropped steps are left alone. */
bool fingerprints_read(struct release *release, struct fingerprint *prints,
		       struct failure *failure);

#endif
