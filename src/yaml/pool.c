#include "yaml/pool.h"

struct yaml_pool yaml_pool_of(struct yaml mapping)
{
	struct yaml_pool pool = { .entries = yaml_list_entries(mapping) };

	VEC_EACH(entry, &pool.entries)
		*table_slot(&pool.indices, text_key(entry->name)) =
			(uint32_t)(entry - pool.entries.items);
	return pool;
}

struct yaml yaml_pool_take(struct yaml_pool *pool, struct str name)
{
	uint32_t index = table_get(&pool->indices, text_key(name));
	struct yaml value = { 0 };

	if (index < pool->entries.len) {
		value = pool->entries.items[index].value;
		pool->entries.items[index].value = (struct yaml){ 0 };
	}
	return value;
}

void yaml_pool_free(struct yaml_pool *pool)
{
	free(pool->entries.items);
	table_free(&pool->indices);
}
