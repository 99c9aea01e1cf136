/*
 * Finds what the API server does not store as a manifest gives it, so that Argo CD sees a
 * difference for good. The places are in k8s/kinds.def, and those of a pod are here.
 */
#ifndef HOOK2WAVE_K8S_UNSTORED_H
#define HOOK2WAVE_K8S_UNSTORED_H

#include "k8s/resource.h"

/* They are in `arena`. */
unstored_fields unstored_read(struct yaml node, const struct kind_row *row, struct arena *arena);

#endif
