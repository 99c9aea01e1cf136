/*
 * Keeps users' values out of the messages of Helm and Kustomize, which may quote one, or a URL.
 */
#ifndef HOOK2WAVE_RENDER_REDACT_H
#define HOOK2WAVE_RENDER_REDACT_H

#include "render/request.h"

/* Hides each text and number in `values`, and the user, password and query of each URL. */
void redact_values(const struct value *values, struct arena *arena, struct failure *failure);

/* The same for the values that the Application gives, and for credentials in its values files. */
void redact_failure(const struct request *request, struct failure *failure);

#endif
