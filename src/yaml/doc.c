#include "yaml/doc.h"

#include "base/table.h"
#include "yaml/lines.h"
#include "yaml/scalar.h"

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

struct yaml yaml_follow(struct yaml node)
{
	if (node.doc && yaml_node(node)->kind == YAML_ALIAS)
		return (struct yaml){ node.doc, yaml_node(node)->target, 0 };
	return node;
}

enum yaml_kind yaml_kind(struct yaml node)
{
	return node.doc ? yaml_node(yaml_follow(node))->kind : YAML_ABSENT;
}

struct yaml yaml_first(struct yaml collection)
{
	collection = yaml_follow(collection);
	if (yaml_kind(collection) < YAML_MAPPING ||
	    yaml_node(collection)->after == collection.index + 1)
		return (struct yaml){ 0 };
	return (struct yaml){ collection.doc, collection.index + 1, yaml_node(collection)->after };
}

struct yaml yaml_first_of(struct yaml collection, enum yaml_kind kind)
{
	return yaml_kind(collection) == kind ? yaml_first(collection) : (struct yaml){ 0 };
}

struct yaml yaml_next(struct yaml child)
{
	if (!child.doc)
		return child;
	child.index =
		yaml_node(child)->kind >= YAML_MAPPING ? yaml_node(child)->after : child.index + 1;
	return child.index < child.limit ? child : (struct yaml){ 0 };
}

bool yaml_is_merge_key(struct yaml key)
{
	const struct yaml_node *node = yaml_node(key);

	return key.doc->has_merges && node->kind == YAML_PLAIN &&
	       !(node->flags & YAML_TAG_STRING) &&
	       str_is(str_slice(key.doc->text, node->start, node->end), "<<");
}

/* Nearly every key is plain, and can be told from another by its first byte. */
static bool key_is(struct yaml key, struct str name)
{
	const struct yaml_node *node = yaml_node(key);

	if (node->kind == YAML_PLAIN && !node->flags &&
	    key.doc->text.ptr[node->start] != str_at(name, 0))
		return false;
	return str_equal(yaml_text(key), name);
}

static struct yaml get(struct yaml mapping, struct str name);

/* Of several merged mappings, the first wins. */
static struct yaml get_merged(struct yaml merged, struct str name)
{
	YAML_EACH_ITEM(mapping, merged) {
		struct yaml value = get(mapping, name);

		if (value.doc)
			return value;
	}
	return get(merged, name);
}

/* To Go a merge is one more key, so it overrides the keys before it. */
static struct yaml get(struct yaml mapping, struct str name)
{
	struct yaml found = { 0 };

	YAML_EACH_KEY(key, mapping) {
		if (yaml_is_merge_key(key)) {
			struct yaml merged = get_merged(yaml_next(key), name);

			found = merged.doc ? merged : found;
		} else if (key_is(key, name)) {
			found = yaml_next(key);
		}
	}
	return found;
}

struct yaml yaml_get(struct yaml mapping, const char *key)
{
	return get(mapping, str_of(key));
}

struct yaml yaml_dig(struct yaml mapping, const char *path)
{
	struct str rest = str_of(path), key;

	while (mapping.doc && str_split(&rest, '.', &key))
		mapping = get(mapping, key);
	return mapping;
}

/* The index that `name` has or is about to get. Most mappings are too small to repay a table. */
static size_t place_of(const yaml_entries *entries, struct table *indices, struct str name)
{
	enum { UNINDEXED = 16 };

	for (size_t i = 0; i < entries->len && i < UNINDEXED; i++)
		if (str_equal(entries->items[i].name, name))
			return i;
	if (entries->len < UNINDEXED)
		return entries->len;

	uint32_t *index = table_slot(indices, text_key(name));

	if (*index == TABLE_NONE)
		*index = (uint32_t)entries->len;
	return *index;
}

static void collect(struct yaml mapping, yaml_entries *entries, struct table *indices);

static void collect_merged(struct yaml merged, yaml_entries *entries, struct table *indices)
{
	VEC(struct yaml) mappings = { 0 };

	YAML_EACH_ITEM(mapping, merged)
		VEC_PUSH(&mappings, mapping);
	while (mappings.len)
		collect(mappings.items[--mappings.len], entries, indices);
	free(mappings.items);
	collect(merged, entries, indices);
}

static void collect(struct yaml mapping, yaml_entries *entries, struct table *indices)
{
	YAML_EACH_KEY(key, mapping) {
		if (yaml_is_merge_key(key)) {
			collect_merged(yaml_next(key), entries, indices);
			continue;
		}

		struct yaml_entry entry = { yaml_text(key), key, yaml_next(key) };
		size_t index = place_of(entries, indices, entry.name);

		if (index < entries->len)
			entries->items[index] = entry;
		else
			VEC_PUSH(entries, entry);
	}
}

yaml_entries yaml_list_entries(struct yaml mapping)
{
	yaml_entries entries = { 0 };
	struct table indices = { 0 };

	collect(mapping, &entries, &indices);
	table_free(&indices);
	return entries;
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
