/*
 * Members of a JSON object that is written on one line. Each appends to `out`,
 * with a comma before it unless it is the first.
 */
#ifndef HOOK2WAVE_WORDING_JSON_H
#define HOOK2WAVE_WORDING_JSON_H

#include "wording/format.h"

void json_key(struct buf *out, const char *key);

/* NULL gives null. */
void json_text(struct buf *out, const char *key, const char *value);

/* An array of the lines of a text, which may be NULL. */
void json_lines(struct buf *out, const char *key, const char *lines);
void json_number(struct buf *out, const char *key, bool is_known, int64_t value);
void json_bool(struct buf *out, const char *key, bool value);

/* file, line and column. */
void json_position(struct buf *out, struct position at);

/* group, kind, name, namespace and template. */
void json_identity(struct buf *out, struct identity identity);

#endif
