#include "yaml/value.h"

#include "base/escape.h"
#include "yaml/lines.h"
#include "yaml/scalar.h"

struct value *value_new(enum json_type type, struct arena *arena)
{
	return arena_copy(arena, &(struct value){ type, .text = str_of("") }, sizeof(struct value));
}

static const struct value *scalar(enum json_type type, struct str text, struct arena *arena)
{
	struct value *value = value_new(type, arena);

	value->text = (struct str){ arena_text(arena, text), text.len };
	return value;
}

const struct value *value_of_text(struct str text, struct arena *arena)
{
	return scalar(VALUE_TEXT, text, arena);
}

static const struct value *collection_of(struct yaml node, struct arena *arena)
{
	struct value *value =
		value_new(yaml_kind(node) == YAML_MAPPING ? VALUE_MAP : VALUE_LIST, arena);
	yaml_entries entries = yaml_list_entries(node);

	VEC_EACH(entry, &entries)
		value_add(value, arena_text(arena, yaml_string(entry->key)),
			  value_of_yaml(entry->value, arena), arena);
	YAML_EACH_ITEM(item, node)
		value_add(value, NULL, value_of_yaml(item, arena), arena);
	free(entries.items);
	return value;
}

const struct value *value_of_yaml(struct yaml node, struct arena *arena)
{
	switch (yaml_type(node)) {
	case TYPE_NULL:
		return NULL;
	case TYPE_COLLECTION:
		return collection_of(node, arena);
	case TYPE_BOOL:
		return scalar(VALUE_BOOL, yaml_string(node), arena);
	case TYPE_INT:
		return scalar(VALUE_NUMBER, yaml_string(node), arena);
	case TYPE_FLOAT:
		return scalar(VALUE_NUMBER,
			      str_of(yaml_format_number(yaml_number(node), AS_JSON, arena)), arena);
	default:
		return value_of_text(yaml_text(node), arena);
	}
}

/* kubectl ends the last line of its input, and Go's YAML by itself does not. */
static void drop_added_break(struct yaml_doc *doc, const struct value *value)
{
	const struct yaml_node *last = &doc->nodes.items[doc->nodes.len - 1];

	if (last->kind != YAML_BLOCK || last->end < doc->text.len)
		return;
	while (value->last)
		value = value->last;
	if (str_ends(value->text, "\n"))
		((char *)value->text.ptr)[--((struct value *)value)->text.len] = '\0';
}

/* As Go reads one value from a text. */
static struct str first_document(struct str text)
{
	size_t start = skip_to_token(text, 0), end;

	start = str_starts(str_slice(text, start, text.len), "---") ? start + strlen("---") : 0;
	for (end = start; (end = str_find(text, end, '\n')) < text.len;)
		if (str_starts(str_slice(text, ++end, text.len), "---"))
			break;
	return str_slice(text, start, end);
}

bool value_parse(struct str text, struct position at, struct arena *arena,
		 const struct value **value, struct failure *failure)
{
	struct yaml_doc doc;
	bool ok = yaml_parse(NULL, &doc, first_document(text), at, failure);

	*value = ok ? value_of_yaml(yaml_root(&doc), arena) : NULL;
	if (*value)
		drop_added_break(&doc, *value);
	yaml_free(&doc);
	return ok;
}

static struct value *find(const struct value *map, struct str key)
{
	for (struct value *member = map && map->type == VALUE_MAP ? map->first : NULL; member;
	     member = member->next)
		if (str_is(key, member->key))
			return member;
	return NULL;
}

const struct value *value_get(const struct value *map, const char *key)
{
	return find(map, str_of(key));
}

const struct value *value_dig(const struct value *map, const char *path)
{
	for (struct str rest = str_of(path), key; str_split(&rest, '.', &key);)
		map = find(map, key);
	return map;
}

const char *value_text(const struct value *map, const char *path)
{
	const struct value *value = value_dig(map, path);

	return value ? value->text.ptr : "";
}

bool value_is_true(const struct value *map, const char *path)
{
	return same_text(value_text(map, path), "true");
}

bool value_is_zero(const struct value *value)
{
	if (value_type(value) == VALUE_BOOL || value_type(value) == VALUE_NUMBER)
		return str_is_among(value->text, "false 0");
	return !value || (!value->first && !value->text.len);
}

bool value_mentions(const struct value *value, const char *part)
{
	VALUE_EACH(member, value)
		if (strstr(str_of(member->key).ptr, part) || value_mentions(member, part))
			return true;
	return value && str_contains(value->text, part);
}

static struct value as_member(const struct value *value, const char *key, struct value *next)
{
	struct value member = value ? *value : (struct value){ .text = str_of("") };

	member.key = key;
	member.next = next;
	return member;
}

void value_add(struct value *collection, const char *key, const struct value *member,
	       struct arena *arena)
{
	struct value *added = arena_alloc(arena, sizeof(*added));

	*added = as_member(member, key, NULL);
	*(collection->last ? &collection->last->next : &collection->first) = added;
	collection->last = added;
}

void value_set(struct value *map, const char *key, const struct value *member, struct arena *arena)
{
	struct value *old = find(map, str_of(key));

	if (old)
		*old = as_member(member, key, old->next);
	else
		value_add(map, key, member, arena);
}

void value_set_text(struct value *map, const char *key, const char *text, struct arena *arena)
{
	value_set(map, key, value_of_text(str_of(text), arena), arena);
}

struct value *value_without(const struct value *map, const char *keys, struct arena *arena)
{
	struct value *rest = value_new(VALUE_MAP, arena);

	VALUE_EACH(member, value_type(map) == VALUE_MAP ? map : NULL)
		if (!*keys || !str_is_among(str_of(member->key), keys))
			value_add(rest, member->key, member, arena);
	return rest;
}

const struct value *value_merge(const struct value *base, const struct value *over, enum merge how,
				struct arena *arena)
{
	if (value_type(over) != VALUE_MAP)
		return over;

	struct value *merged = value_new(VALUE_MAP, arena);

	if (value_type(base) != VALUE_MAP)
		base = NULL;
	merged->is_text_map = base && base->first ? base->is_text_map : over->is_text_map;
	VALUE_EACH(member, base) {
		const struct value *other = value_get(over, member->key);

		if (!other || other->type != VALUE_NULL || how != MERGE_AS_PATCH)
			value_add(merged, member->key,
				  other ? value_merge(member, other, how, arena) : member, arena);
	}
	VALUE_EACH(member, over)
		if (!value_get(base, member->key) &&
		    (member->type != VALUE_NULL || how != MERGE_AS_PATCH))
			value_add(merged, member->key, value_merge(NULL, member, how, arena),
				  arena);
	return merged;
}

uint64_t value_digest(const struct value *value)
{
	uint64_t digest = str_hash(value ? value->text : str_of(""), value_type(value));

	VALUE_EACH(member, value)
		digest = member->key ? digest + str_hash(str_of(member->key), value_digest(member))
				     : hash_mix(digest, value_digest(member));
	return digest;
}

void value_write(struct buf *out, const struct value *value)
{
	if (value_type(value) == VALUE_NULL) {
		buf_puts(out, "null");
	} else if (value->type == VALUE_TEXT) {
		escape_quoted(out, value->text);
	} else if (value->type < VALUE_LIST) {
		buf_add(out, value->text);
	} else {
		buf_putc(out, value->type == VALUE_MAP ? '{' : '[');
		VALUE_EACH(member, value) {
			if (member->key) {
				escape_quoted(out, str_of(member->key));
				buf_puts(out, ": ");
			}
			value_write(out, member);
			buf_puts(out, member->next ? ", " : "");
		}
		buf_putc(out, value->type == VALUE_MAP ? '}' : ']');
	}
}

const char *value_json(const struct value *value, struct arena *arena)
{
	struct buf json = { 0 };

	value_write(&json, value);
	return arena_take(arena, &json);
}
