/*
 * Where the rewritten text of a document lies in the spool.
 */
#ifndef HOOK2WAVE_RELEASE_PIECES_H
#define HOOK2WAVE_RELEASE_PIECES_H

#include "release/release.h"

/* A run of bytes in the spool. */
struct piece {
	uint64_t offset;
	size_t len;
};

/* A document's rewritten body is these in a row. Some may be empty. */
struct pieces {
	struct piece items[3];
};

struct pieces rewrite_pieces(const struct document *document);

/* Puts the rewritten body in `text`. */
bool rewrite_read(const struct release *release, const struct document *document, struct buf *text,
		  struct failure *failure);

/* The same, and parses it. Free `doc` whatever the result. */
bool rewrite_parse(struct release *release, const struct document *document, struct buf *text,
		   struct yaml_doc *doc, struct failure *failure);

#endif
