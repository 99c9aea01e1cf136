/*
 * Builds a kustomization, with the settings of spec.source.kustomize laid over it.
 */
#ifndef HOOK2WAVE_RENDER_KUSTOMIZATION_H
#define HOOK2WAVE_RENDER_KUSTOMIZATION_H

#include "render/request.h"

/* The caller closes `output`. */
bool kustomization_render(struct request *request, int *output, struct failure *failure);

#endif
