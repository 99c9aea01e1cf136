/*
 * Kustomize applies a Component after it has gathered the resources, and before it renames or
 * patches them. `patches` has to plan what there is at that moment.
 */
#ifndef HOOK2WAVE_RENDER_COMPONENT_INPUT_H
#define HOOK2WAVE_RENDER_COMPONENT_INPUT_H

#include "render/request.h"

/* Moves the request to a copy of its checkout, whose kustomization stops at that moment. */
bool component_input_prepare(struct request *request, struct failure *failure);

#endif
