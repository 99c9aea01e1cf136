#include "yaml/doc.h"

#include "yaml/lines.h"

void yaml_free(struct yaml_doc *doc)
{
	free(doc->nodes.items);
	free(doc->line_counts.items);
	arena_free(&doc->decoded);
	*doc = (struct yaml_doc){ 0 };
}

struct yaml yaml_root(struct yaml_doc *doc)
{
	return (struct yaml){ doc->nodes.len ? doc : NULL, 0, 0 };
}

bool yaml_is_merge_key(struct yaml key)
{
	const struct yaml_node *node = yaml_node(key);

	return key.doc->has_merges && node->kind == YAML_PLAIN &&
	       !(node->flags & YAML_TAG_STRING) &&
	       str_is(str_slice(key.doc->text, node->start, node->end), "<<");
}

enum { COUNTED_BLOCK = 1024 };

/* Aliases send the cursor back and forth, and counting all the lines between would be quadratic. */
static void move_cursor(struct yaml_doc *doc, size_t offset)
{
	size_t block = offset / COUNTED_BLOCK;

	if (!doc->line_counts.len)
		VEC_PUSH(&doc->line_counts, 0);
	for (size_t next = doc->line_counts.len; next <= block; next++) {
		uint32_t count =
			doc->line_counts.items[next - 1] +
			(uint32_t)str_count(str_slice(doc->text, (next - 1) * COUNTED_BLOCK,
						      next * COUNTED_BLOCK),
					    '\n');

		VEC_PUSH(&doc->line_counts, count);
	}
	doc->cursor = block * COUNTED_BLOCK;
	doc->cursor_line = line_start(doc->text, doc->cursor);
	doc->cursor_lines = doc->line_counts.items[block];
}

/* Moves from the last position asked for, so that a List's items cost their own size. */
struct position yaml_position_at(struct yaml_doc *doc, size_t offset)
{
	struct position at = doc->origin;

	if (offset < doc->cursor_line ||
	    (doc->line_counts.len && offset > doc->cursor + COUNTED_BLOCK))
		move_cursor(doc, offset);

	struct str before = str_slice(doc->text, 0, offset);

	for (size_t end; (end = str_find(before, doc->cursor, '\n')) < offset;) {
		doc->cursor_line = doc->cursor = end + 1;
		doc->cursor_lines++;
	}
	doc->cursor = offset;
	if (!at.line)
		return at;
	at.line += doc->cursor_lines;
	at.column = (doc->cursor_lines ? 1 : at.column) + (uint32_t)(offset - doc->cursor_line);
	return at;
}

struct position yaml_position(struct yaml node)
{
	return node.doc ? yaml_position_at(node.doc, yaml_node(node)->start) : NOWHERE;
}
