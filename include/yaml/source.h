/*
 * The bytes of one input, as UTF-8. UTF-16, which PowerShell's `>` writes, is converted,
 * and so is a carriage return that ends a line alone.
 */
#ifndef HOOK2WAVE_YAML_SOURCE_H
#define HOOK2WAVE_YAML_SOURCE_H

#include "base/failure.h"

enum encoding { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE };

/* Set `name` and `fd`, both borrowed, and zero the rest. */
struct source {
	const char *name;
	int fd;
	enum encoding encoding;
	struct buf undecoded; /* owned */
	size_t held_returns;  /* until it is known what follows them */
	bool ended;
};

/* Waits for one read, and appends what it gave. Sets `ended` when there is no more. */
bool source_read(struct source *source, struct buf *out, struct failure *failure);

void source_free(struct source *source);

#endif
