/*
 * Keeps credentials out of the messages of Helm and Kustomize, which may quote a value or a URL.
 */
#ifndef HOOK2WAVE_RENDER_REDACT_H
#define HOOK2WAVE_RENDER_REDACT_H

#include "render/request.h"

/* Hides the user and password of each URL, and each of the chart's values whose key speaks of a
 * credential. */
void redact_failure(const struct request *request, struct failure *failure);

#endif
