/*
 * What an update changes, in words. It names fields, and gives no value but Argo CD's own settings.
 */
#ifndef HOOK2WAVE_DIFF_WORDS_H
#define HOOK2WAVE_DIFF_WORDS_H

#include "plan/plan.h"
#include "yaml/doc.h"

/* A resource of one version, and its node in the rewritten text. */
struct side {
	const struct step *step;
	struct yaml node;
};

/* `fields` is how the two differ. The text is in `arena`. */
const char *update_in_words(struct side before, struct side after, const struct difference *fields,
			    struct arena *arena);

#endif
