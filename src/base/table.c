#include "base/table.h"

#include "base/mem.h"

struct table_slot {
	uint32_t hash; /* 0 marks a free slot */
	uint32_t value;
	uint32_t key_at; /* in the table's `keys` */
};

/* A stored key is its number, its count of texts, and each text after its length. */
enum { HEAD_SIZE = sizeof(uint64_t) + 1 };

static uint32_t store_key(struct buf *keys, const struct key *key)
{
	size_t start = keys->len;

	buf_add(keys, (struct str){ (const char *)&key->number, sizeof(key->number) });
	buf_putc(keys, (char)key->len);
	for (size_t i = 0; i < key->len; i++) {
		uint32_t len = (uint32_t)key->parts[i].len;

		buf_add(keys, (struct str){ (const char *)&len, sizeof(len) });
		buf_add(keys, key->parts[i]);
	}
	if (keys->len > UINT32_MAX)
		mem_exhausted();
	return (uint32_t)start;
}

static bool is_stored_at(const char *stored, const struct key *key)
{
	if (memcmp(stored, &key->number, sizeof(key->number)) != 0 ||
	    stored[HEAD_SIZE - 1] != (char)key->len)
		return false;
	stored += HEAD_SIZE;
	for (size_t i = 0; i < key->len; i++) {
		uint32_t len;

		memcpy(&len, stored, sizeof(len));
		if (!str_equal((struct str){ stored + sizeof(len), len }, key->parts[i]))
			return false;
		stored += sizeof(len) + len;
	}
	return true;
}

static uint32_t hash_of(const struct key *key)
{
	uint32_t hash = (uint32_t)key_hash(key);

	return hash ? hash : 1;
}

/* The slot of `key`, or the free one that it would take. NULL is a key that the table lacks. */
static struct table_slot *probe(const struct table *table, uint32_t hash, const struct key *key)
{
	for (uint32_t at = hash;; at++) {
		struct table_slot *slot = &table->slots[at & (table->cap - 1)];

		if (!slot->hash || (slot->hash == hash && key &&
				    is_stored_at(table->keys.data + slot->key_at, key)))
			return slot;
	}
}

static void grow(struct table *table)
{
	struct table old = *table;

	table->cap = old.cap ? old.cap * 2 : 16;
	table->slots = mem_alloc(table->cap, sizeof(*table->slots));
	for (uint32_t at = 0; at < old.cap; at++)
		if (old.slots[at].hash)
			*probe(table, old.slots[at].hash, NULL) = old.slots[at];
	free(old.slots);
}

uint32_t table_get(const struct table *table, struct key key)
{
	const struct table_slot *slot = table->len ? probe(table, hash_of(&key), &key) : NULL;

	return slot && slot->hash ? slot->value : TABLE_NONE;
}

uint32_t *table_slot(struct table *table, struct key key)
{
	uint32_t hash = hash_of(&key);

	if (table->len >= table->cap / 4 * 3)
		grow(table);

	struct table_slot *slot = probe(table, hash, &key);

	if (!slot->hash) {
		*slot = (struct table_slot){ hash, TABLE_NONE, store_key(&table->keys, &key) };
		table->len++;
	}
	return &slot->value;
}

bool table_add(struct table *table, struct key key)
{
	uint32_t *value = table_slot(table, key);
	bool is_new = *value == TABLE_NONE;

	*value = 0;
	return is_new;
}

bool table_has(const struct table *table, struct key key)
{
	return table_get(table, key) != TABLE_NONE;
}

void table_free(struct table *table)
{
	free(table->slots);
	buf_free(&table->keys);
	*table = (struct table){ 0 };
}
