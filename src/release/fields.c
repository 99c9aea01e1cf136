#include "release/fields.h"

#include "base/escape.h"
#include "yaml/measure.h"
#include "yaml/pool.h"

enum { MOST_NAMED = 8, MOST_POINTERS = 200 };

struct differences {
	struct buf path; /* a JSON pointer */
	struct buf named, pointers, exact;
	size_t count;
	bool is_built_in, in_secret, in_data;
	bool in_plain_list, has_plain_list; /* the path is in a list without a merge key; one was */
};

static bool is_secret_data(struct str path)
{
	return str_starts(path, "/data") || str_starts(path, "/stringData");
}

static void record(struct differences *found)
{
	struct str path = buf_str(&found->path);

	if (found->count < MOST_NAMED)
		buf_join(&found->named, ", ", path);
	found->in_data |= found->in_secret && is_secret_data(path);
	found->has_plain_list |= found->in_plain_list;
	if (found->count++ >= MOST_POINTERS)
		return;
	buf_join(&found->exact, "\n", path);
	if (!found->in_plain_list && !(found->in_secret && is_secret_data(path)))
		buf_join(&found->pointers, "\n", path);
}

static void compare(struct differences *found, struct yaml a, struct yaml b);

static void compare_under(struct differences *found, struct str key, struct yaml a, struct yaml b)
{
	size_t len = found->path.len;
	bool was_in_plain_list = found->in_plain_list;

	escape_pointer_key(&found->path, key);
	if (yaml_kind(a) == YAML_SEQUENCE && yaml_kind(b) == YAML_SEQUENCE)
		found->in_plain_list |= !found->is_built_in || !kind_list_has_merge_key(key);
	compare(found, a, b);
	found->path.len = len;
	found->in_plain_list = was_in_plain_list;
}

static void compare_mappings(struct differences *found, struct yaml a, struct yaml b)
{
	yaml_entries firsts = yaml_list_entries(a);
	struct yaml_pool seconds = yaml_pool_of(b);

	VEC_EACH(entry, &firsts)
		compare_under(found, entry->name, entry->value,
			      yaml_pool_take(&seconds, entry->name));
	VEC_EACH(entry, &seconds.entries)
		if (entry->value.doc)
			compare_under(found, entry->name, (struct yaml){ 0 }, entry->value);
	yaml_pool_free(&seconds);
	free(firsts.items);
}

static void compare(struct differences *found, struct yaml a, struct yaml b)
{
	if (yaml_kind(a) == YAML_MAPPING && yaml_kind(b) == YAML_MAPPING) {
		compare_mappings(found, a, b);
	} else if (yaml_kind(a) == YAML_SEQUENCE && yaml_kind(b) == YAML_SEQUENCE) {
		struct buf index = { 0 };

		a = yaml_first(a);
		b = yaml_first(b);
		for (size_t i = 0; a.doc || b.doc; i++, a = yaml_next(a), b = yaml_next(b)) {
			index.len = 0;
			buf_printf(&index, "%zu", i);
			compare_under(found, buf_str(&index), a, b);
		}
		buf_free(&index);
	} else if (yaml_digest(a, NULL) != yaml_digest(b, NULL)) {
		record(found);
	}
}

struct difference fields_compare(const struct step *step, struct yaml a, struct yaml b,
				 struct arena *arena)
{
	struct differences found = { .is_built_in = step->resource->row->is_built_in,
				     .in_secret = step_is(step, KIND_SECRET) };

	compare(&found, a, b);
	buf_free(&found.path);
	if (!found.count)
		return (struct difference){ .step = step };
	if (found.in_data)
		buf_join(&found.pointers, "\n", str_of(SECRET_POINTERS));
	if (found.count > MOST_NAMED)
		buf_printf(&found.named, " and %zu more", found.count - MOST_NAMED);
	return (struct difference){ step, arena_take(arena, &found.named),
				    arena_take(arena, &found.pointers),
				    arena_take(arena, &found.exact), found.has_plain_list };
}
