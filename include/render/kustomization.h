/*
 * Builds a kustomization, edited as spec.source.kustomize says.
 */
#ifndef HOOK2WAVE_RENDER_KUSTOMIZATION_H
#define HOOK2WAVE_RENDER_KUSTOMIZATION_H

#include "render/request.h"

/* The caller closes `output`. */
bool kustomization_render(struct request *request, int *output, struct failure *failure);

#endif
