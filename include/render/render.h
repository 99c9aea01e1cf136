/*
 * Carries a request out: reads its files, or has Helm or Kustomize render it.
 */
#ifndef HOOK2WAVE_RENDER_RENDER_H
#define HOOK2WAVE_RENDER_RENDER_H

#include "render/request.h"
#include "yaml/split.h"

bool render_read(struct request *request, struct variant variant, chunk_handler handle,
		 void *context, struct failure *failure);

/* Whether the templates of any of them ask for what that take changes. */
bool requests_have_take(request_list requests, enum take take);

/* Closes the renders, and frees the list. */
void requests_free(request_list *requests);

#endif
