/*
 * Writes new YAML text. Flow text is valid JSON if what it copies was.
 * Each function appends to `out`.
 */
#ifndef HOOK2WAVE_YAML_EMIT_H
#define HOOK2WAVE_YAML_EMIT_H

#include "yaml/change.h"

/* How block lines are laid out where they go. */
struct layout {
	size_t indent, step;
	struct str terminator;
};

/* A copy of `node` on one line, with its aliases written out. */
void emit_flow(struct buf *out, struct yaml node);

/* The value that an outcome leaves, on one line. */
void emit_flow_value(struct buf *out, const struct outcome *outcome);

/* `"key": value`, or only the value of an appended item. */
void emit_flow_entry(struct buf *out, const struct outcome *outcome);

/* Whether the value that an outcome leaves is a collection that emit_block_value() can write. */
bool emit_needs_lines(const struct outcome *outcome);

/* The entries or items of that collection as whole lines, one step inside `layout`. */
void emit_block_value(struct buf *out, const struct outcome *outcome, struct layout layout);

/* The entry or appended item as whole lines. */
void emit_block_entry(struct buf *out, const struct outcome *outcome, struct layout layout);

/* A copy of `node` as a document in block style. */
void emit_document(struct buf *out, struct yaml node);

/* A JSON value of our own, as the item of a block sequence. */
void emit_json_item(struct buf *out, const char *json, struct layout layout);

/* Plain if that is safe, and otherwise quoted. */
void emit_string(struct buf *out, struct str text);

/* As emit_flow(), in `arena`. */
const char *emit_flow_text(struct yaml node, struct arena *arena);

#endif
