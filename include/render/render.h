/*
 * Carries a request out: reads its files, or has Helm or Kustomize render it.
 */
#ifndef HOOK2WAVE_RENDER_RENDER_H
#define HOOK2WAVE_RENDER_RENDER_H

#include "render/request.h"
#include "yaml/split.h"

bool render_read(struct request *request, struct variant variant, chunk_handler handle,
		 void *context, struct failure *failure);

/* Closes the renders, and frees the list. */
void requests_free(request_list *requests);

#endif
