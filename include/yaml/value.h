/*
 * A tree of values, as Go has it once YAML has become JSON. It is for what Argo CD merges or fills
 * in, and keeps no positions.
 *
 * All of it is in an arena. Trees share their branches, so change only a collection that you have
 * just made. A function that reads takes NULL as a null.
 */
#ifndef HOOK2WAVE_YAML_VALUE_H
#define HOOK2WAVE_YAML_VALUE_H

#include "yaml/doc.h"

enum json_type { VALUE_NULL, VALUE_BOOL, VALUE_NUMBER, VALUE_TEXT, VALUE_LIST, VALUE_MAP };

struct value {
	enum json_type type;
	bool is_text_map; /* a map[string]string in Go, which templates treat otherwise */
	const char *key;  /* in a map */
	struct str text;  /* of a scalar, as in JSON but without quotes. A NUL follows it */
	struct value *first, *last, *next;
};

#define VALUE_EACH(member, collection)                                                             \
	for (const struct value *member = value_first(collection); member; member = member->next)

static inline const struct value *value_first(const struct value *value)
{
	return value ? value->first : NULL;
}

static inline enum json_type value_type(const struct value *value)
{
	return value ? value->type : VALUE_NULL;
}

struct value *value_new(enum json_type type, struct arena *arena);
const struct value *value_of_text(struct str text, struct arena *arena);
const struct value *value_of_yaml(struct yaml node, struct arena *arena);

/* The first document of a text. */
bool value_parse(struct str text, struct position at, struct arena *arena,
		 const struct value **value, struct failure *failure);

const struct value *value_get(const struct value *map, const char *key);

/* These follow keys separated by dots. The text of what is no scalar is "". */
const struct value *value_dig(const struct value *map, const char *path);
const char *value_text(const struct value *map, const char *path);
bool value_is_true(const struct value *map, const char *path);

/* Null, false, 0, "" or an empty collection. */
bool value_is_zero(const struct value *value);

/* Whether a key or a text anywhere in it contains `part`. */
bool value_mentions(const struct value *value, const char *part);

/* Adds at the end. `key` is borrowed, and NULL for a list. */
void value_add(struct value *collection, const char *key, const struct value *member,
	       struct arena *arena);

/* The same, unless it takes the place of a member with that key. */
void value_set(struct value *map, const char *key, const struct value *member, struct arena *arena);
void value_set_text(struct value *map, const char *key, const char *text, struct arena *arena);

/* A new map with the members of `map`, less those among `keys`, which have spaces between them. */
struct value *value_without(const struct value *map, const char *keys, struct arena *arena);

/* Maps are merged key by key. Anything else of `over` wins. */
enum merge {
	MERGE_KEEPS_NULLS,
	MERGE_AS_PATCH, /* a null removes the key, as in a JSON merge patch */
};

const struct value *value_merge(const struct value *base, const struct value *over, enum merge how,
				struct arena *arena);

/* Equal for equal values, whatever the order of their keys. */
uint64_t value_digest(const struct value *value);

/* As JSON on one line. */
void value_write(struct buf *out, const struct value *value);
const char *value_json(const struct value *value, struct arena *arena);

#endif
