#include "release/second_render.h"

#include "release/reader.h"
#include "yaml/measure.h"
#include "yaml/pool.h"

enum { MOST_NAMED = 8, MOST_POINTERS = 200 };

struct differences {
	struct buf path; /* a JSON pointer */
	struct buf named, pointers;
	size_t count;
	bool in_secret, in_data;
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
	if (found->count++ < MOST_POINTERS && !(found->in_secret && is_secret_data(path)))
		buf_join(&found->pointers, "\n", path);
	found->in_data |= found->in_secret && is_secret_data(path);
}

static void compare(struct differences *found, struct yaml a, struct yaml b);

static void compare_under(struct differences *found, struct str key, struct yaml a, struct yaml b)
{
	size_t len = found->path.len;

	buf_putc(&found->path, '/');
	for (size_t at = 0; at < key.len; at++) {
		if (key.ptr[at] == '~' || key.ptr[at] == '/')
			buf_puts(&found->path, key.ptr[at] == '~' ? "~0" : "~1");
		else
			buf_putc(&found->path,
				 (char)(key.ptr[at] == '\n' || !key.ptr[at] ? '?' : key.ptr[at]));
	}
	compare(found, a, b);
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

static void note_differences(struct plan *plan, const struct step *step, struct yaml a,
			     struct yaml b)
{
	struct differences found = { .in_secret = step_is(step, KIND_SECRET) };

	compare(&found, a, b);
	if (found.in_data)
		buf_join(&found.pointers, "\n", str_of(SECRET_POINTERS));
	if (found.count > MOST_NAMED)
		buf_printf(&found.named, " and %zu more", found.count - MOST_NAMED);
	if (found.count)
		VEC_PUSH(&plan->differences,
			 (struct difference){ step, arena_take(&plan->arena, &found.named),
					      arena_take(&plan->arena, &found.pointers) });
	buf_free(&found.path);
}

/* Copies of one object pair up in order. A Job keeps its key when its hash renames it. */
static struct key pairing_key(const struct step *step, struct table *copies)
{
	struct key key = step_identity(step, step->resource->name);
	uint32_t *seen = table_slot(copies, key);

	*seen = *seen == TABLE_NONE ? 0 : *seen + 1;
	return key_numbered(key, *seen);
}

static struct table index_steps(const struct plan *plan)
{
	struct table index = { 0 }, copies = { 0 };

	VEC_EACH(step, &plan->steps)
		*table_slot(&index, pairing_key(*step, &copies)) = (*step)->index;
	table_free(&copies);
	return index;
}

/* Two copies of one resource. `larger` and `smaller` identify their documents. */
struct copies {
	const struct step *first, *second;
	uint64_t larger, smaller;
};

typedef VEC(struct copies) copy_list;

/* So that a long List is parsed once, however its items are spread in the other render. */
static int by_documents(const void *left, const void *right)
{
	const struct copies *a = left, *b = right;

	return a->larger != b->larger ? COMPARE(a->larger, b->larger)
				      : COMPARE(a->smaller, b->smaller);
}

static struct copies pair_up(const struct release *first, const struct step *a,
			     const struct release *second, const struct step *b)
{
	const struct document *of_a = release_document_of(first, a),
			      *of_b = release_document_of(second, b);
	uint64_t id_a = of_a->offset * 2, id_b = of_b->offset * 2 + 1;

	return of_a->body_len > of_b->body_len ? (struct copies){ a, b, id_a, id_b }
					       : (struct copies){ a, b, id_b, id_a };
}

static copy_list find_copies(struct release *first, struct release *second)
{
	struct table index = index_steps(&second->plan), counts = { 0 };
	bool *paired = mem_alloc(second->plan.steps.len, sizeof(*paired));
	copy_list list = { 0 };

	for (size_t i = 0; i < first->plan.input_count; i++) {
		const struct step *step = first->plan.steps.items[i];
		uint32_t match = table_get(&index, pairing_key(step, &counts));

		if (match == TABLE_NONE) {
			VEC_PUSH(&first->plan.unpaired, (struct unpaired){ step, false });
			continue;
		}
		paired[match] = true;
		if (step_is_applied(step))
			VEC_PUSH(&list,
				 pair_up(first, step, second, second->plan.steps.items[match]));
	}
	VEC_EACH(step, &second->plan.steps)
		if (!paired[(*step)->index])
			VEC_PUSH(&first->plan.unpaired, (struct unpaired){ *step, true });
	VEC_SORT(&list, by_documents);
	free(paired);
	table_free(&index);
	table_free(&counts);
	return list;
}

bool second_render_compare(struct release *first, struct release *second, struct failure *failure)
{
	if (!second->plan.steps.len)
		return FAIL(failure, NOWHERE, "the second render has no resources");

	struct step_reader readers[] = { { .release = first }, { .release = second } };
	copy_list list = find_copies(first, second);
	bool ok = true;

	VEC_EACH(copies, &list) {
		struct yaml a, b;

		ok = ok && step_reader_read(&readers[0], copies->first, &a, failure) &&
		     step_reader_read(&readers[1], copies->second, &b, failure);
		if (ok)
			note_differences(&first->plan, copies->first, a, b);
	}
	ARRAY_EACH(reader, readers)
		step_reader_free(reader);
	free(list.items);
	return ok;
}
