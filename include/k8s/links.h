/*
 * Finds the other objects that a resource needs, produces or gives rights to.
 */
#ifndef HOOK2WAVE_K8S_LINKS_H
#define HOOK2WAVE_K8S_LINKS_H

#include "k8s/resource.h"

/* Fills in `resource->links`, in `arena`. Its identity and annotations must have been read. */
void links_read(struct yaml node, struct yaml pod, struct arena *arena, struct resource *resource);

#endif
