/*
 * A hash table from keys to indices. A zeroed table is empty. It keeps its own copy of each key.
 */
#ifndef HOOK2WAVE_BASE_TABLE_H
#define HOOK2WAVE_BASE_TABLE_H

#include "base/buf.h"
#include "base/key.h"

#define TABLE_NONE UINT32_MAX

struct table {
	struct table_slot *slots; /* owned */
	uint32_t len, cap;
	struct buf keys;
};

/* The value of `key`, or TABLE_NONE. */
uint32_t table_get(const struct table *table, struct key key);

/* Where the value of `key` is kept until the next call; TABLE_NONE if the key is new. */
uint32_t *table_slot(struct table *table, struct key key);

/* For a table that is only a set. Adding returns whether the key is new. */
bool table_add(struct table *table, struct key key);
bool table_has(const struct table *table, struct key key);

void table_free(struct table *table);

#endif
