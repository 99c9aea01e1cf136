#include "release/fields.h"

#include "base/escape.h"
#include "evidence/secrets.h"
#include "k8s/field_path.h"
#include "yaml/decode.h"
#include "yaml/measure.h"
#include "yaml/pool.h"
#include "yaml/scalar.h"

struct differences {
	struct difference result;
	struct arena *arena;
	const struct app_settings *app;
	struct buf path; /* see k8s/field_path.h */
	struct buf each, exact, paths, ignorable;
	bool is_unnamed; /* the path goes through an item that only its index tells */
};

/* "data", "stringData" or "binaryData", if the path is in that of a Secret or a ConfigMap. */
static struct str data_field(const struct differences *found)
{
	struct str rest = buf_str(&found->path), field = str_of("");

	field_path_next(&rest, &field);
	return found->result.step->resource->row->content == CONTENT_DATA &&
			       str_is_among(field, "data stringData binaryData")
		       ? field
		       : str_of("");
}

static bool mixes_settings(const struct differences *found, struct yaml a, struct yaml b)
{
	struct str path = buf_str(&found->path), field = data_field(found);
	struct buf first = { 0 }, second = { 0 };

	/* A date in an annotation has words, but sets nothing. */
	if (str_contains(path, "/annotations/") || str_contains(path, "/labels/"))
		return false;
	if (yaml_type(a) == TYPE_COLLECTION || yaml_type(b) == TYPE_COLLECTION)
		return true;
	buf_add(&first, yaml_string(a));
	buf_add(&second, yaml_string(b));
	if (str_is(field, step_is(found->result.step, KIND_SECRET) ? "data" : "binaryData")) {
		decode_base64(&first, 0);
		decode_base64(&second, 0);
	}

	bool mixes = secret_mixes_settings(buf_str(&first), buf_str(&second));

	buf_free(&first);
	buf_free(&second);
	return mixes;
}

static void add_paths(struct buf *list, const struct differences *found)
{
	struct str path = buf_str(&found->path);

	/* The cluster has it under data. */
	if (str_is(data_field(found), "stringData"))
		buf_join_printf(list, "\n", "/data%.*s",
				STR_ARG(str_slice(path, strlen("/stringData"), path.len)));
	buf_join(list, "\n", path);
}

static bool is_kept_by_sync(const struct differences *found)
{
	struct buf paths = { 0 };

	if (!found->app || !found->app->respects_ignored)
		return false;
	add_paths(&paths, found);

	bool is_kept = app_settings_ignores_all(found->app, found->result.step, buf_text(&paths));

	buf_free(&paths);
	return is_kept;
}

/* To a reader, a first annotation or label is that one, and not the mapping that comes with it. */
static void add_each(struct differences *found, struct yaml value)
{
	struct str path = buf_str(&found->path);
	yaml_entries entries = { 0 };

	if (yaml_kind(value) == YAML_MAPPING &&
	    (str_ends(path, "/metadata/annotations") || str_ends(path, "/metadata/labels")))
		entries = yaml_list_entries(value);
	if (!entries.len)
		buf_join(&found->each, "\n", path);
	VEC_EACH(entry, &entries) {
		buf_join(&found->each, "\n", path);
		escape_pointer_key(&found->each, entry->name);
	}
	free(entries.items);
}

static void record(struct differences *found, struct yaml a, struct yaml b)
{
	struct buf pointer = { 0 };
	const char **obstacle = NULL;

	field_path_to_pointer(&pointer, buf_str(&found->path));
	add_each(found, yaml_kind(a) == YAML_MAPPING ? a : b);
	buf_join(&found->exact, "\n", buf_str(&pointer));
	add_paths(&found->paths, found);
	found->result.is_in_data |= data_field(found).len > 0;
	if (found->is_unnamed)
		obstacle = &found->result.in_list;
	else if (mixes_settings(found, a, b))
		obstacle = &found->result.mixed;
	else
		add_paths(&found->ignorable, found);
	if (obstacle && !*obstacle) {
		pointer.len = 0;
		field_paths_to_words(&pointer, buf_str(&found->path));
		*obstacle = arena_text(found->arena, buf_str(&pointer));
	}
	buf_free(&pointer);
}

/* `key` is the one that holds both, or empty. */
static void compare(struct differences *found, struct yaml a, struct yaml b, struct str key);

static void compare_under(struct differences *found, struct str key, struct yaml a, struct yaml b)
{
	size_t len = found->path.len;

	escape_pointer_key(&found->path, key);
	compare(found, a, b, key);
	found->path.len = len;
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

/* A sync keeps an ignored field by merging. Without a merge key it keeps the whole live list. */
static void compare_lists(struct differences *found, struct yaml a, struct yaml b, struct str key)
{
	struct table names = { 0 }, repeated = { 0 };
	bool has_merge_keys = key.len && found->result.step->resource->row->is_built_in &&
			      kind_list_has_merge_key(key);
	bool was_unnamed = found->is_unnamed;
	size_t len = found->path.len, index = 0;

	YAML_EACH_ITEM(item, a)
		if (has_merge_keys && !table_add(&names, text_key(item_name(item))))
			table_add(&repeated, text_key(item_name(item)));
	for (a = yaml_first(a), b = yaml_first(b); a.doc || b.doc;
	     a = yaml_next(a), b = yaml_next(b)) {
		struct str name = item_name(a);

		found->is_unnamed = was_unnamed || !has_merge_keys || !name.len ||
				    !str_equal(name, item_name(b)) ||
				    table_has(&repeated, text_key(name));
		field_path_add_item(&found->path, index++, name);
		compare(found, a, b, str_of(""));
		found->path.len = len;
	}
	found->is_unnamed = was_unnamed;
	table_free(&names);
	table_free(&repeated);
}

static void compare(struct differences *found, struct yaml a, struct yaml b, struct str key)
{
	if (yaml_kind(a) == YAML_MAPPING && yaml_kind(b) == YAML_MAPPING)
		compare_mappings(found, a, b);
	else if (yaml_kind(a) == YAML_SEQUENCE && yaml_kind(b) == YAML_SEQUENCE)
		compare_lists(found, a, b, key);
	else if (yaml_digest(a, NULL) != yaml_digest(b, NULL) && !is_kept_by_sync(found))
		record(found, a, b);
}

struct difference fields_compare(const struct step *step, struct yaml a, struct yaml b,
				 const struct app_settings *app, struct arena *arena)
{
	struct differences found = { { .step = step }, .arena = arena, app };
	struct buf named = { 0 };

	compare(&found, a, b, str_of(""));
	buf_free(&found.path);
	if (!found.each.len)
		return found.result;
	field_paths_to_words(&named, buf_str(&found.each));
	found.result.named = arena_take(arena, &named);
	found.result.each = arena_take(arena, &found.each);
	found.result.exact = arena_take(arena, &found.exact);
	found.result.paths = arena_take(arena, &found.paths);
	found.result.ignorable = arena_take(arena, &found.ignorable);
	return found.result;
}
