#include "yaml/change.h"

#include "yaml/measure.h"
#include "yaml/scalar.h"

/* Up to so many keys, a search is quicker than an index. */
enum { MOST_UNINDEXED = 8 };

static size_t find_index(const struct change *parent, struct str key)
{
	if (parent->indices)
		return table_get(parent->indices, text_key(key));
	for (size_t i = 0; i < parent->inner.len; i++)
		if (parent->inner.items[i].key && str_is(key, parent->inner.items[i].key))
			return i;
	return TABLE_NONE;
}

static void index_new_keys(struct change *parent)
{
	if (!parent->indices)
		parent->indices = mem_alloc(1, sizeof(*parent->indices));
	for (size_t i = parent->indices->len; i < parent->inner.len; i++)
		*table_slot(parent->indices, text_key(str_of(parent->inner.items[i].key))) =
			(uint32_t)i;
}

struct change *change_inside(struct change *parent, const char *key)
{
	size_t index = find_index(parent, str_of(key));

	if (index < parent->inner.len)
		return &parent->inner.items[index];
	VEC_PUSH(&parent->inner, (struct change){ .key = key });
	if (parent->inner.len > MOST_UNINDEXED)
		index_new_keys(parent);
	return &parent->inner.items[parent->inner.len - 1];
}

struct change *change_inside_item(struct change *parent, size_t item)
{
	size_t at = parent->inner.len;

	while (at && parent->inner.items[at - 1].item >= item)
		at--;
	if (at < parent->inner.len && parent->inner.items[at].item == item)
		return &parent->inner.items[at];
	VEC_PUSH(&parent->inner, (struct change){ 0 });

	struct change *place = &parent->inner.items[at];

	memmove(place + 1, place, (parent->inner.len - at - 1) * sizeof(*place));
	*place = (struct change){ .item = (uint32_t)item };
	return place;
}

void change_add_item(struct change *parent, size_t item, struct change change)
{
	change.item = (uint32_t)item;
	VEC_PUSH(&parent->inner, change);
}

void change_set(struct change *parent, const char *key, const char *value)
{
	struct change *change = change_inside(parent, key);

	change->op = value ? CHANGE_SET : CHANGE_REMOVE;
	change->value = value;
}

void change_set_json(struct change *parent, const char *key, const char *json)
{
	change_set(parent, key, json);
	change_inside(parent, key)->op = CHANGE_SET_JSON;
}

void change_append(struct change *sequence, const char *json, bool prefers_blocks)
{
	change_add_item(sequence, ITEM_APPENDED,
			(struct change){ CHANGE_SET_JSON, .prefers_blocks = prefers_blocks,
					 .value = json });
}

bool change_appends(const struct change *change)
{
	return change->inner.len &&
	       change->inner.items[change->inner.len - 1].item == ITEM_APPENDED;
}

bool change_is_met(struct yaml value, const struct change *change)
{
	struct failure unused = { 0 };
	struct yaml_doc wanted;

	if (change->op == CHANGE_SET)
		return yaml_type(value) == TYPE_STRING && str_is(yaml_text(value), change->value);

	bool is_met = yaml_parse(NULL, &wanted, str_of(change->value), NOWHERE, &unused) &&
		      value.doc &&
		      yaml_digest(value, NULL) == yaml_digest(yaml_root(&wanted), NULL);

	yaml_free(&wanted);
	buf_free(&unused.message);
	return is_met;
}

const struct change *change_find(const struct change *parent, struct str key)
{
	size_t index = find_index(parent, key);

	return index == TABLE_NONE ? NULL : &parent->inner.items[index];
}

bool change_is_empty(const struct change *change)
{
	VEC_EACH(inner, &change->inner)
		if (!change_is_empty(inner))
			return false;
	return change->op == CHANGE_INSIDE;
}

void change_free(struct change *change)
{
	VEC_EACH(inner, &change->inner)
		change_free(inner);
	free(change->inner.items);
	if (change->indices)
		table_free(change->indices);
	free(change->indices);
	*change = (struct change){ 0 };
}

static enum fate fate_inside(struct yaml mapping, const struct change *change)
{
	outcomes all = change_outcomes(mapping, change);
	bool differs = false, remains = false;

	VEC_EACH(outcome, &all) {
		differs |= outcome->fate != FATE_KEPT;
		remains |= outcome->fate != FATE_REMOVED;
	}
	free(all.items);
	if (!differs)
		return FATE_KEPT;
	return remains || !change->remove_if_emptied ? FATE_CHANGED : FATE_REMOVED;
}

enum fate change_fate(struct yaml value, const struct change *change)
{
	if (!change || change_is_empty(change))
		return FATE_KEPT;
	if (change->op == CHANGE_REMOVE)
		return value.doc ? FATE_REMOVED : FATE_KEPT;
	if (change->op != CHANGE_INSIDE)
		return change_is_met(value, change) ? FATE_KEPT : FATE_CHANGED;
	return yaml_kind(value) == YAML_SEQUENCE || change_appends(change)
		       ? FATE_CHANGED
		       : fate_inside(value, change);
}

outcomes change_outcomes(struct yaml mapping, const struct change *change)
{
	yaml_entries entries = yaml_list_entries(mapping);
	bool *exists = mem_alloc(change->inner.len, sizeof(*exists));
	outcomes all = { 0 };

	VEC_EACH(entry, &entries) {
		const struct change *inner = change_find(change, entry->name);
		enum fate fate = change_fate(entry->value, inner);

		if (inner)
			exists[inner - change->inner.items] = true;
		VEC_PUSH(&all, (struct outcome){ *entry, fate, fate == FATE_KEPT ? NULL : inner });
	}
	VEC_EACH(inner, &change->inner)
		if (!exists[inner - change->inner.items] &&
		    change_fate((struct yaml){ 0 }, inner) == FATE_CHANGED)
			VEC_PUSH(&all, (struct outcome){ { .name = str_of(inner->key) },
							 FATE_CHANGED,
							 inner });
	free(exists);
	free(entries.items);
	return all;
}

struct change *change_at(struct change *change, const char *path, struct arena *arena)
{
	for (struct str rest = str_of(path), key; str_split(&rest, '.', &key) && key.len;)
		change = change_inside(change, arena_text(arena, key));
	return change;
}
