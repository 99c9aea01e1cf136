/*
 * What should be different about a document, as a tree of keys. It says nothing
 * about bytes: yaml/edit.h finds the splices, and yaml/verify.h checks the result.
 *
 * A zeroed change is the root. It owns its inner changes; keys and values are borrowed.
 */
#ifndef HOOK2WAVE_YAML_CHANGE_H
#define HOOK2WAVE_YAML_CHANGE_H

#include "base/table.h"
#include "yaml/doc.h"

enum change_op { CHANGE_INSIDE, CHANGE_SET, CHANGE_SET_JSON, CHANGE_REMOVE };

#define ITEM_APPENDED UINT32_MAX

struct change {
	enum change_op op : 8;
	bool remove_if_emptied;
	bool prefers_blocks; /* an appended item is written in block style, among block lines */
	uint32_t item;
	const char *key;   /* NULL for an item of a sequence */
	const char *value; /* a string, or JSON on one line */
	VEC(struct change) inner;
	struct table *indices; /* of `inner`, once there are many; or NULL */
};

/* The change inside `key`, made if need be. It is valid until `parent` gets another. */
struct change *change_inside(struct change *parent, const char *key);

/* The same down keys with dots between them, which are copied into `arena`. */
struct change *change_at(struct change *change, const char *path, struct arena *arena);

/* The same for an item of a sequence. */
struct change *change_inside_item(struct change *parent, size_t item);

/* Takes over `change`, for an item of a sequence. Items must be added in rising order. */
void change_add_item(struct change *parent, size_t item, struct change change);

/* Replaces any earlier change to `key`. A NULL value removes the key. */
void change_set(struct change *parent, const char *key, const char *value);

void change_set_json(struct change *parent, const char *key, const char *json);

/* Adds an item at the end of a sequence, which may be absent. It comes after any other item. */
void change_append(struct change *sequence, const char *json, bool prefers_blocks);
bool change_appends(const struct change *change);

/* Whether `value` is what a CHANGE_SET or CHANGE_SET_JSON asks for. */
bool change_is_met(struct yaml value, const struct change *change);

const struct change *change_find(const struct change *parent, struct str key);

/* Whether the tree sets or removes nothing. */
bool change_is_empty(const struct change *change);

void change_free(struct change *change);

enum fate { FATE_KEPT, FATE_REMOVED, FATE_CHANGED };

/* One entry of a mapping under a change. A new entry has an absent key and value. */
struct outcome {
	struct yaml_entry entry;
	enum fate fate;
	const struct change *change; /* NULL if the entry is kept */
};

/* The caller frees `items`. */
typedef VEC(struct outcome) outcomes;

/* What becomes of each entry of `mapping`, followed by the new ones. */
outcomes change_outcomes(struct yaml mapping, const struct change *change);

/* What becomes of `value`, which may be absent. Setting what is already so keeps it. */
enum fate change_fate(struct yaml value, const struct change *change);

#endif
