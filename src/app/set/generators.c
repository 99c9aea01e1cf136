/* The generators `list`, `matrix` and `merge`, and what all generators share. */
#include "app/expansion.h"
#include "base/limits.h"

/* Argo CD takes a matrix or a merge inside another, and no deeper. */
enum { DEEPEST = 2 };

static bool rows_of_each(struct expansion *set, const struct value *generators,
			 const struct value *selector, unsigned depth, const struct value **lists);

static size_t count_of(const struct value *list)
{
	size_t count = 0;

	VALUE_EACH(item, list)
		count++;
	return count;
}

static const struct value *list_of_one(const struct value *item, struct arena *arena)
{
	struct value *list = value_new(VALUE_LIST, arena);

	value_add(list, NULL, item, arena);
	return list;
}

static bool has_only_texts(const struct value *map)
{
	VALUE_EACH(member, map)
		if (member->type != VALUE_TEXT || !member->key)
			return false;
	return value_type(map) == VALUE_MAP || value_type(map) == VALUE_NULL;
}

static bool list_rows(struct expansion *set, const struct value *spec, struct value *rows)
{
	const struct value *more;

	VALUE_EACH(element, value_get(spec, "elements")) {
		if (element->type != VALUE_MAP)
			return FAIL(set->failure, NOWHERE,
				    "each element of a list must be a mapping");
		if (!set->uses_go &&
		    !(has_only_texts(value_without(element, "values", set->arena)) &&
		      has_only_texts(value_get(element, "values"))))
			return FAIL(
				set->failure, NOWHERE,
				"without goTemplate, an element of a list may hold only texts; put "
				"numbers and booleans in quotes");
		value_add(rows, NULL, set->uses_go ? element : row_flatten(element, set->arena),
			  set->arena);
	}
	if (!value_parse(str_of(value_text(spec, "elementsYaml")),
			 (struct position){ "elementsYaml", 1, 1 }, set->arena, &more,
			 set->failure))
		return false;
	if (more && more->type != VALUE_LIST)
		return FAIL(set->failure, NOWHERE, "elementsYaml must be a list of mappings");
	VALUE_EACH(element, more) {
		if (element->type != VALUE_MAP)
			return FAIL(set->failure, NOWHERE,
				    "elementsYaml must be a list of mappings");
		value_add(rows, NULL, element, set->arena);
	}
	return true;
}

static bool keep(void *results, size_t index, const struct value *filled, struct arena *arena)
{
	(void)arena;
	((const struct value **)results)[index] = filled;
	return true;
}

/* Frees `all`. `filled` gets an array. */
static bool fill_and_keep(struct expansion *set, fillings *all, bool are_generators,
			  const struct value ***filled)
{
	*filled = arena_alloc(set->arena, (all->len + 1) * sizeof(struct value *));

	bool ok = fill_templates(
		set, all, (struct filled_handler){ keep, (void *)*filled, true, are_generators });

	free(all->items);
	return ok;
}

/* Go cannot put any value into a map[string]string, and Argo CD's controller then crashes. */
static bool can_merge(const struct value *base, const struct value *over)
{
	if (value_type(base) != VALUE_MAP || over->type != VALUE_MAP)
		return true;
	VALUE_EACH(member, over)
		if (!can_merge(value_get(base, member->key), member))
			return false;
	return !base->is_text_map || over->is_text_map || !over->first;
}

static bool merge_row(struct expansion *set, const struct value *base, const struct value *over,
		      const struct value **merged)
{
	if (set->uses_go) {
		*merged = value_merge(base, over, MERGE_KEEPS_NULLS, set->arena);
		return can_merge(base, over) ||
		       SKIP(set->failure,
			    "it merges other parameters into a generator's values or a "
			    "cluster's labels, which Argo CD fails on");
	}

	struct value *row = value_without(base, "", set->arena);

	VALUE_EACH(member, over)
		value_set(row, member->key, member, set->arena);
	*merged = row;
	return true;
}

/* With goTemplate the first generator wins. Without, the two have to agree. */
static bool combine(struct expansion *set, const struct value *first, const struct value *second,
		    const struct value **row)
{
	if (set->uses_go)
		return merge_row(set, second, first, row);
	for (size_t i = 0; i < 2; i++)
		VALUE_EACH(member, i ? second : first)
			if (member->type >= VALUE_LIST)
				return SKIP(set->failure,
					    "without goTemplate, its matrix would print a "
					    "list or a mapping as Go does");
	first = row_flatten(first, set->arena);
	second = row_flatten(second, set->arena);
	VALUE_EACH(member, second)
		if (value_get(first, member->key) &&
		    !str_equal(value_get(first, member->key)->text, member->text))
			return FAIL(set->failure, NOWHERE,
				    "the generators of its matrix give \"%s\" different values",
				    member->key);
	return merge_row(set, first, second, row);
}

static bool rows_of_child(struct expansion *set, const struct value *child, unsigned depth,
			  const struct value **rows)
{
	const struct value *lists = NULL;
	bool ok = rows_of_each(set, list_of_one(child, set->arena), value_get(child, "selector"),
			       depth, &lists);

	*rows = value_first(lists);
	return ok;
}

static bool matrix_rows(struct expansion *set, const struct value *spec, unsigned depth,
			struct value *rows)
{
	const struct value *children = value_get(spec, "generators"), *firsts, *lists, **filled;
	struct value *seconds = value_new(VALUE_LIST, set->arena);
	fillings all = { 0 };

	if (count_of(children) != 2)
		return FAIL(set->failure, NOWHERE, "a matrix must have two generators");
	if (!rows_of_child(set, children->first, depth, &firsts))
		return false;
	if (!firsts->first)
		return true;
	/* The second generator is a template itself, which each row of the first fills in. */
	VALUE_EACH(first, firsts)
		VEC_PUSH(&all, (struct filling){ first->first ? children->last : NULL, first });
	if (!fill_and_keep(set, &all, true, &filled))
		return false;
	VALUE_EACH(first, firsts) {
		value_add(seconds, NULL, *filled ? *filled : children->last, set->arena);
		filled++;
	}
	if (!rows_of_each(set, seconds, value_get(children->last, "selector"), depth, &lists))
		return false;
	for (const struct value *first = firsts->first, *list = lists->first, *row; first;
	     first = first->next, list = list->next) {
		VALUE_EACH(second, list) {
			if (!combine(set, first, second, &row))
				return false;
			value_add(rows, NULL, row, set->arena);
		}
	}
	return true;
}

static struct key merge_key(const struct value *row, const struct value *keys)
{
	uint64_t digest = 0;

	VALUE_EACH(key, keys)
		digest = hash_mix(digest, value_digest(value_get(row, key->text.ptr)));
	return number_key(digest);
}

struct merger {
	struct table indices; /* of the first generator's rows, by their merge keys */
	VEC(const struct value *) rows;
};

static bool merge_child(struct expansion *set, const struct value *spec, const struct value *child,
			unsigned depth, struct merger *merger)
{
	struct table seen = { 0 };
	const struct value *rows;
	bool ok = rows_of_child(set, child, depth, &rows);

	VALUE_EACH(row, ok ? rows : NULL) {
		struct key key = merge_key(row, value_get(spec, "mergeKeys"));
		uint32_t index = table_get(&merger->indices, key);

		if (!table_add(&seen, key)) {
			ok = FAIL(
				set->failure, NOWHERE,
				"a generator of its merge gives two rows with the same mergeKeys");
		} else if (child == value_first(value_get(spec, "generators"))) {
			*table_slot(&merger->indices, key) = (uint32_t)merger->rows.len;
			VEC_PUSH(&merger->rows, row);
		} else if (index < merger->rows.len) {
			const struct value **base = &merger->rows.items[index];

			ok = ok && merge_row(set, *base, row, base);
		}
	}
	table_free(&seen);
	return ok;
}

static bool merge_rows(struct expansion *set, const struct value *spec, unsigned depth,
		       struct value *rows)
{
	struct merger merger = { 0 };
	bool ok = (count_of(value_get(spec, "generators")) >= 2 &&
		   value_first(value_get(spec, "mergeKeys"))) ||
		  FAIL(set->failure, NOWHERE,
		       "a merge must have mergeKeys, and two generators or more");

	VALUE_EACH(child, value_get(spec, "generators"))
		ok = ok && merge_child(set, spec, child, depth, &merger);
	VEC_EACH(merged, &merger.rows)
		value_add(rows, NULL, *merged, set->arena);
	table_free(&merger.indices);
	free((void *)merger.rows.items);
	return ok;
}

static bool rows_of_kind(struct expansion *set, const struct value *spec, unsigned depth,
			 struct value *rows)
{
	struct str kind = str_of(spec->key);

	if (str_is(kind, "list"))
		return list_rows(set, spec, rows);
	if (str_is(kind, "git"))
		return git_rows(set, spec, rows);
	if (str_is(kind, "clusters"))
		return cluster_rows(set, spec, rows);
	if (!str_is_among(kind, "matrix merge"))
		return SKIP(set->failure, "only Argo CD can run its generator %s", spec->key);
	if (depth == DEEPEST)
		return FAIL(set->failure, NOWHERE,
			    "Argo CD takes a matrix or a merge inside another, but no deeper");
	return (str_is(kind, "matrix") ? matrix_rows : merge_rows)(set, spec, depth + 1, rows);
}

/* The member that says which generator it is. NULL unless there is just one. */
static const struct value *kind_of(const struct value *generator)
{
	const struct value *kind = NULL;

	VALUE_EACH(member, generator) {
		if (member->type != VALUE_MAP || !member->key || same_text(member->key, "selector"))
			continue;
		if (kind)
			return NULL;
		kind = member;
	}
	return kind;
}

static const struct value *values_of(const struct value *generator)
{
	const struct value *spec = kind_of(generator);

	return str_is_among(str_of(spec->key), "clusters git") ? value_get(spec, "values") : NULL;
}

static const struct value *with_values(const struct expansion *set, const struct value *row,
				       const struct value *values)
{
	if (!value_first(values))
		return row;

	struct value *whole = value_without(row, "", set->arena),
		     *texts = value_without(values, "", set->arena);

	texts->is_text_map = true;
	row_set(set, whole, "values", texts);
	return whole;
}

static const struct value *as_one_row(const struct value *clusters, struct arena *arena)
{
	struct value *row = value_new(VALUE_MAP, arena);

	value_add(row, "clusters", clusters, arena);
	return list_of_one(row, arena);
}

static bool select_rows(struct expansion *set, const struct value *rows,
			const struct value *selector, struct value *selected)
{
	VALUE_EACH(row, rows) {
		struct arena own = { 0 };
		bool fits = true;
		bool ok = !selector ||
			  selector_test(selector, row_flatten(row, &own), &fits, set->failure);

		arena_free(&own);
		if (!ok)
			return false;
		if (fits)
			value_add(selected, NULL, row, set->arena);
	}
	return true;
}

/* A list of bare rows for each generator. `all` gets the `values` of each row. */
static bool gather(struct expansion *set, const struct value *generators, unsigned depth,
		   struct value *lists, fillings *all)
{
	VALUE_EACH(generator, generators) {
		struct value *rows = value_new(VALUE_LIST, set->arena);

		if (!kind_of(generator))
			return FAIL(set->failure, NOWHERE,
				    "each generator must have one kind, such as list or git");
		if (!has_only_texts(values_of(generator)))
			return FAIL(set->failure, NOWHERE,
				    "a generator's values must be texts; put them in quotes");
		if (!rows_of_kind(set, kind_of(generator), depth, rows))
			return false;
		VALUE_EACH(row, rows)
			VEC_PUSH(all, (struct filling){ values_of(generator), row });
		if (all->len > LIMIT_APPS)
			return FAIL(set->failure, NOWHERE, "it exceeds the limit of %d apps",
				    LIMIT_APPS);
		value_add(lists, NULL, rows, set->arena);
	}
	return true;
}

/* A list of rows for each of `generators`. They come together, so that one call of Helm serves all.
 */
static bool rows_of_each(struct expansion *set, const struct value *generators,
			 const struct value *selector, unsigned depth, const struct value **lists)
{
	struct value *bare = value_new(VALUE_LIST, set->arena),
		     *finished = value_new(VALUE_LIST, set->arena);
	const struct value **values;
	fillings all = { 0 };

	*lists = finished;
	if (!gather(set, generators, depth, bare, &all)) {
		free(all.items);
		return false;
	}
	if (!fill_and_keep(set, &all, false, &values))
		return false;
	VALUE_EACH(list, bare) {
		struct value *rows = value_new(VALUE_LIST, set->arena),
			     *selected = value_new(VALUE_LIST, set->arena);
		bool is_flat = value_is_true(generators->first, "clusters.flatList");

		VALUE_EACH(row, list)
			value_add(rows, NULL, with_values(set, row, *values++), set->arena);
		if (!select_rows(set, is_flat ? as_one_row(rows, set->arena) : rows, selector,
				 selected))
			return false;
		value_add(finished, NULL, selected, set->arena);
	}
	return true;
}

bool generator_rows(struct expansion *set, const struct value *generator, const struct value *kind,
		    const struct value **rows)
{
	struct value *alone = value_new(VALUE_MAP, set->arena);

	value_add(alone, kind->key, kind, set->arena);
	value_add(alone, "selector", value_get(generator, "selector"), set->arena);
	return rows_of_child(set, alone, 0, rows);
}
