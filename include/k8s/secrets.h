/*
 * Judges a Secret's values without keeping them.
 */
#ifndef HOOK2WAVE_K8S_SECRETS_H
#define HOOK2WAVE_K8S_SECRETS_H

#include "k8s/resource.h"

/* Sets the resource's flags about its values. */
void secret_read(struct yaml node, struct resource *resource);

#endif
