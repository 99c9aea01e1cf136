/* Finds the keys of a mapping. That takes their text, which yaml/doc.c does not decode. */
#include "base/table.h"
#include "yaml/scalar.h"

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
			struct yaml merged = get_merged(yaml_value_of(key), name);

			found = merged.doc ? merged : found;
		} else if (key_is(key, name)) {
			found = yaml_value_of(key);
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
			collect_merged(yaml_value_of(key), entries, indices);
			continue;
		}

		struct yaml_entry entry = { yaml_text(key), key, yaml_value_of(key) };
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

const char *yaml_copy(struct yaml mapping, const char *key, struct arena *arena)
{
	return arena_text(arena, yaml_text(yaml_get(mapping, key)));
}
