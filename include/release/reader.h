/*
 * Parses the documents of a release's steps again, as the input had them.
 * It keeps the last one, since a List's items come in a row.
 */
#ifndef HOOK2WAVE_RELEASE_READER_H
#define HOOK2WAVE_RELEASE_READER_H

#include "release/release.h"

/* Set `release`, which is borrowed, and zero the rest. */
struct step_reader {
	struct release *release;
	bool reads_output; /* the rewritten text, and not the input */
	uint64_t offset;   /* of the document that is parsed */
	struct buf text;
	struct yaml_doc doc;
};

/* `node` lasts until the next call. */
bool step_reader_read(struct step_reader *reader, const struct step *step, struct yaml *node,
		      struct failure *failure);

/* With `reads_output`. `index` is that of the step's node in the rewritten document. */
bool step_reader_read_at(struct step_reader *reader, const struct step *step, uint32_t index,
			 struct yaml *node, struct failure *failure);

void step_reader_free(struct step_reader *reader);

/* Two versions of a resource, for two readers. `larger` and `smaller` identify their documents. */
struct step_pair {
	const struct step *first, *second;
	uint64_t larger, smaller;
};

/* The caller frees `items`. */
typedef VEC(struct step_pair) step_pairs;

struct step_pair step_pair_of(const struct release *first, const struct step *a,
			      const struct release *second, const struct step *b);

/* So that a long List is parsed once, however its items are spread in the other release. */
void step_pairs_sort(step_pairs *pairs);

#endif
