/*
 * Cuts an input into documents where Helm and kubectl do: at any line that starts
 * with `---`, and between JSON objects in a row. It holds one document at a time.
 *
 * The markers and bodies, put together, are the input.
 */
#ifndef HOOK2WAVE_YAML_SPLIT_H
#define HOOK2WAVE_YAML_SPLIT_H

#include "yaml/doc.h"
#include "yaml/source.h"

struct chunk {
	struct str marker; /* the `---` line, or just the dashes if content follows; may be empty */
	struct str body;
	struct position at; /* of the body */
	bool is_first;
};

/* Set up `source`, and zero the rest. */
struct splitter {
	struct source source;
	struct buf text;	 /* owned */
	size_t start;		 /* of the next chunk in `text` */
	uint32_t lines, columns; /* that come before `start` */
	bool past_json;
};

/* The chunk is borrowed for the call. */
typedef bool (*chunk_handler)(void *context, const struct chunk *chunk, struct failure *failure);

/* `root` is borrowed for the call. A document that has only comments is passed over. */
struct visitor {
	bool (*visit)(void *context, struct yaml root, struct failure *failure);
	void *context;
};

/* The handler that parses each chunk for a visitor, which is its context. */
bool visit_chunk(void *visitor, const struct chunk *chunk, struct failure *failure);

/* Hands on each chunk as soon as it is known to have ended, without reading further. */
bool splitter_read_all(struct splitter *splitter, chunk_handler handle, void *context,
		       struct failure *failure);

void splitter_free(struct splitter *splitter);

#endif
