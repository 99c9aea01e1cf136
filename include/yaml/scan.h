/*
 * Finds the tokens of a document by the rules of Go's YAML scanner.
 *
 * The scan decides what to repair for libfyaml (yaml/repair.h), and gives a second
 * opinion on where the scalars are: a document on which the two differ is refused.
 * The grammar is left to libfyaml.
 */
#ifndef HOOK2WAVE_YAML_SCAN_H
#define HOOK2WAVE_YAML_SCAN_H

#include "yaml/doc.h"
#include "yaml/repair.h"

struct block_scalar {
	uint32_t start, end; /* from the header to the end of the last line of content */
	uint32_t indent;
};

/* A fingerprint of where a document's scalars and aliases are. */
struct tally {
	size_t count;
	uint64_t sum;
};

static inline void tally_add(struct tally *tally, size_t start, size_t end)
{
	tally->count++;
	tally->sum += (start + 1) * (uint64_t)(end + 7);
}

/* Problems that are limits. The parser words them, as it meets them too. */
#define SCAN_TOO_DEEP "too deep"
#define SCAN_TOO_MANY_VALUES "too many values"

/* Owns its vectors and repairs. */
struct scan {
	struct repairs repairs;
	VEC(struct block_scalar) blocks;
	struct tally tally;
	struct bulk bulk;
	bool is_trial;	     /* nothing is repaired */
	bool has_stray_tab;  /* on a line without content, where Go does not allow one */
	const char *problem; /* static; set when the scan fails */
	size_t problem_at;
};

/* `text` is borrowed, and has no byte order mark. Call scan_free() whatever the result. */
bool scan_document(struct scan *scan, struct str text, bool skims);

void scan_free(struct scan *scan);

#endif
