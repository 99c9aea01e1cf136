/*
 * Kustomize applies a Component after it has gathered the resources, and before it renames or
 * patches them. `patches` has to plan what there is at that moment.
 */
#ifndef HOOK2WAVE_RENDER_COMPONENT_INPUT_H
#define HOOK2WAVE_RENDER_COMPONENT_INPUT_H

#include "render/request.h"

/* Makes the kustomization in the request's copy stop at that moment. */
bool component_input_prepare(const struct request *request, struct failure *failure);

#endif
