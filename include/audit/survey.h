/*
 * What an app reads, as a digest that is the same in two revisions if none of it has changed.
 *
 * It is for a worker, and frees nothing.
 */
#ifndef HOOK2WAVE_AUDIT_SURVEY_H
#define HOOK2WAVE_AUDIT_SURVEY_H

#include "run/layers.h"

/* Set the first three, and zero the rest. */
struct survey {
	const char *top; /* of the revision; what is outside it is the same in both */
	const struct layers *layers;
	struct arena *arena;
	uint64_t digest;
	unsigned signs;
};

bool survey_requests(struct survey *survey, request_list requests, struct failure *failure);

/* For what cannot be rendered: the folders and files that its text names. */
void survey_mentions(struct survey *survey, const struct value *spec,
		     const struct workspace *workspace);

/* Whether a render may have Applications, clusters or Argo CD's settings. `namespace` is the
 * app's destination. */
bool survey_may_bring_members(const struct survey *survey, const char *namespace);

#endif
