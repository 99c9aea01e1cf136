#include "release/second_render.h"

#include "release/fields.h"
#include "release/reader.h"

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

		ok = step_reader_read(&readers[0], copies->first, &a, failure) &&
		     step_reader_read(&readers[1], copies->second, &b, failure);
		if (!ok)
			break;

		struct difference difference =
			fields_compare(copies->first, a, b, &first->plan.arena);

		if (difference.named)
			VEC_PUSH(&first->plan.differences, difference);
	}
	ARRAY_EACH(reader, readers)
		step_reader_free(reader);
	free(list.items);
	return ok;
}
