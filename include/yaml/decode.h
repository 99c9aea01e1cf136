/*
 * The values of scalars, as Go reads them.
 *
 * libfyaml only sees the repaired copy, and decodes every scalar or none, so the
 * few values that are needed are decoded here, on demand. The text must have
 * passed the scan. Each function appends to `out`.
 */
#ifndef HOOK2WAVE_YAML_DECODE_H
#define HOOK2WAVE_YAML_DECODE_H

#include "base/buf.h"

struct block_header {
	size_t end;
	size_t indent; /* 0 if it has no indicator */
	char chomping; /* '+', '-' or NUL */
};

enum { ESCAPE_PAIR_LEN = 12 };

/* The length of the escape whose backslash is at `at`, or 0 if it is not valid. */
size_t decode_escape(struct str text, size_t at, uint32_t *code);

struct block_header decode_block_header(struct str text, size_t at);

/* `raw` is a plain scalar, or the inside of one quoted with `quote`. */
void decode_flow_scalar(struct buf *out, struct str raw, char quote);

/* `raw` runs from the header to the end of the last line, without its terminator. */
void decode_block_scalar(struct buf *out, struct str raw, size_t indent);

/* Decodes in place what `text` holds from `start` on. */
void decode_base64(struct buf *text, size_t start);

#endif
