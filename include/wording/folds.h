/*
 * Findings as a person reads them: each thing once. Those that say the same of several resources
 * are one fold with several names, and folds that have the same help share it and one remedy.
 */
#ifndef HOOK2WAVE_WORDING_FOLDS_H
#define HOOK2WAVE_WORDING_FOLDS_H

#include "wording/format.h"

struct fold {
	const struct finding *first; /* borrowed */
	struct finding_words words;  /* of the first, but with the remedies of all that share it */
	const char *also;	     /* the other resources, for a sentence; or "" */
	size_t others;
	/* All that its help is for. It is empty if the next fold's help is for this one too. */
	struct {
		const struct finding **items;
		size_t len;
	} cured;
};

/* Free it with folds_free(). */
struct folds {
	VEC(struct fold) all; /* the most serious last */
	struct arena arena;
};

/* Of the findings that have at least that severity. */
struct folds folds_of(const finding_list *findings, enum severity least);

/* Adds how many there are of each severity, with or without the corrections that were made. */
void folds_count(const finding_list *findings, bool with_settled, size_t *counts);

void folds_free(struct folds *folds);

#endif
