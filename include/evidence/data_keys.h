/*
 * The keys of a ConfigMap or a Secret, and what each value appears to be. No value is kept.
 */
#ifndef HOOK2WAVE_EVIDENCE_DATA_KEYS_H
#define HOOK2WAVE_EVIDENCE_DATA_KEYS_H

#include "yaml/doc.h"

struct data_key {
	const char *field; /* static: "data", "stringData" or "binaryData" */
	const char *name;
	bool is_empty;
	/* The rest is for a Secret's keys. */
	bool is_encrypted, is_long, looks_generated;
	bool looks_like_settings; /* a file or a URL */
	uint64_t value;		  /* its token */
};

typedef SLICE(struct data_key) data_keys;

/* They are in `arena`. */
data_keys data_keys_read(struct yaml node, bool is_secret, struct arena *arena);

/* Adds the lines that ignoreDifferences needs for that key alone. */
void data_key_add_paths(struct buf *paths, struct str field, struct str name);

#endif
