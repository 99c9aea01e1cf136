#include "base/table.h"

#include "base/mem.h"

#include <sys/auxv.h>

uint64_t table_key(uint64_t prefix, struct str text)
{
	/* The kernel gives each process sixteen random bytes, static builds included. */
	const char *random =
		(const char *)getauxval(AT_RANDOM); /* NOLINT(performance-no-int-to-ptr) */
	uint64_t salt;

	memcpy(&salt, random + sizeof(salt), sizeof(salt));

	uint64_t key = str_hash(text, hash_mix(prefix, salt));

	return key ? key : 1;
}

static size_t probe(const struct table *table, uint64_t key)
{
	size_t at = (size_t)key & (table->cap - 1);

	while (table->keys[at] && table->keys[at] != key)
		at = (at + 1) & (table->cap - 1);
	return at;
}

static void grow(struct table *table)
{
	struct table old = *table;

	table->cap = old.cap ? old.cap * 2 : 16;
	table->keys = mem_alloc(table->cap, sizeof(*table->keys));
	table->values = mem_alloc(table->cap, sizeof(*table->values));
	for (size_t from = 0; from < old.cap; from++) {
		if (!old.keys[from])
			continue;

		size_t to = probe(table, old.keys[from]);

		table->keys[to] = old.keys[from];
		table->values[to] = old.values[from];
	}
	table_free(&old);
}

uint32_t table_get(const struct table *table, uint64_t key)
{
	if (!table->cap)
		return TABLE_NONE;

	size_t at = probe(table, key);

	return table->keys[at] ? table->values[at] : TABLE_NONE;
}

uint32_t *table_slot(struct table *table, uint64_t key)
{
	if (table->len * 4 >= table->cap * 3)
		grow(table);

	size_t at = probe(table, key);

	if (!table->keys[at]) {
		table->keys[at] = key;
		table->values[at] = TABLE_NONE;
		table->len++;
	}
	return &table->values[at];
}

void table_free(struct table *table)
{
	free(table->keys);
	free(table->values);
	*table = (struct table){ 0 };
}
