/*
 * Lists plain manifests, as spec.source.directory picks them.
 */
#ifndef HOOK2WAVE_RENDER_DIRECTORY_H
#define HOOK2WAVE_RENDER_DIRECTORY_H

#include "render/request.h"

/* Gives the request its files. `settings` may be NULL. */
bool directory_list(struct request *request, const struct value *settings, struct failure *failure);

#endif
