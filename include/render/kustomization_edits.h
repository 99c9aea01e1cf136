/*
 * Writes spec.source.kustomize into the kustomization, with the commands that Argo CD runs.
 */
#ifndef HOOK2WAVE_RENDER_KUSTOMIZATION_EDITS_H
#define HOOK2WAVE_RENDER_KUSTOMIZATION_EDITS_H

#include "render/request.h"

/* In the request's copy. */
bool kustomization_edit(const struct request *request, struct failure *failure);

#endif
