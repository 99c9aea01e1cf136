/*
 * What a pod's containers appear to do, and to wait for.
 */
#ifndef HOOK2WAVE_EVIDENCE_CONTAINERS_H
#define HOOK2WAVE_EVIDENCE_CONTAINERS_H

#include "evidence/evidence.h"

void containers_read(struct yaml spec, const struct resource *resource,
		     struct summary_options options, struct evidence *evidence);

#endif
