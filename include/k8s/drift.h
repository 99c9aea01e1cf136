/*
 * Reads the fields over which Argo CD and something else in the cluster can disagree for good.
 */
#ifndef HOOK2WAVE_K8S_DRIFT_H
#define HOOK2WAVE_K8S_DRIFT_H

#include "k8s/resource.h"

/* In `arena`, or NULL if the resource has none of them. */
const struct drift *drift_read(struct yaml node, const struct kind_row *row, struct arena *arena);

#endif
