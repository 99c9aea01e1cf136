#include "run/second_render.h"

#include "k8s/field_path.h"
#include "release/fields.h"
#include "release/reader.h"
#include "run/run.h"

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

static step_pairs find_copies(struct release *first, struct release *second, step_filter wanted,
			      struct contrast *contrast)
{
	struct table index = index_steps(&second->plan), counts = { 0 };
	bool *paired = mem_alloc(second->plan.steps.len, sizeof(*paired));
	step_pairs list = { 0 };

	for (size_t i = 0; i < first->plan.input_count; i++) {
		const struct step *step = first->plan.steps.items[i];
		uint32_t match = table_get(&index, pairing_key(step, &counts));

		if (wanted && (match == TABLE_NONE || !wanted(step)))
			continue;
		if (match == TABLE_NONE) {
			VEC_PUSH(&contrast->unpaired, (struct unpaired){ step, false });
			continue;
		}
		paired[match] = true;
		if (step_is_applied(step))
			VEC_PUSH(&list, step_pair_of(first, step, second,
						     second->plan.steps.items[match]));
	}
	VEC_EACH(step, &second->plan.steps)
		if (!wanted && !paired[(*step)->index])
			VEC_PUSH(&contrast->unpaired, (struct unpaired){ *step, true });
	step_pairs_sort(&list);
	free(paired);
	table_free(&index);
	table_free(&counts);
	return list;
}

bool second_render_compare(struct release *first, struct release *second, step_filter wanted,
			   struct contrast *contrast, struct failure *failure)
{
	if (!second->plan.steps.len)
		return FAIL(failure, NOWHERE, "the second render has no resources");

	struct step_reader readers[] = { { .release = first }, { .release = second } };
	step_pairs list = find_copies(first, second, wanted, contrast);
	bool ok = true;

	VEC_EACH(copies, &list) {
		struct yaml a, b;

		ok = step_reader_read(&readers[0], copies->first, &a, failure) &&
		     step_reader_read(&readers[1], copies->second, &b, failure);
		if (!ok)
			break;

		struct difference difference =
			fields_compare(copies->first, a, b, NULL, &first->plan.arena);

		if (difference.named)
			VEC_PUSH(&contrast->differences, difference);
	}
	ARRAY_EACH(reader, readers)
		step_reader_free(reader);
	free(list.items);
	return ok;
}

void second_render_note_install(struct plan *upgrade, const struct plan *install)
{
	struct table index = index_steps(install), counts = { 0 };

	for (size_t i = 0; i < upgrade->input_count; i++) {
		const struct step *step = upgrade->steps.items[i];
		const struct step *match =
			step_at(&install->steps, table_get(&index, pairing_key(step, &counts)));

		if (match && match->resource->evidence->keys.len)
			VEC_PUSH(&upgrade->at_install,
				 (struct counterpart){ step, match->resource->evidence->keys });
	}
	table_free(&index);
	table_free(&counts);
}

/* An object whose name is random is another one in each render, so its whole kind tells nothing. */
struct table run_unstable_fields(const struct plan *plan)
{
	struct table unstable = { 0 };

	VEC_EACH(unpaired, &plan->unstable.unpaired)
		table_add(&unstable, kind_key(unpaired->step->resource->kind));
	VEC_EACH(difference, &plan->unstable.differences)
		for (struct str rest = str_of(difference->exact), field;
		     str_split(&rest, '\n', &field);)
			table_add(&unstable, key_and(number_key(difference->step->index), field));
	return unstable;
}

void second_render_drop_unstable(struct plan *plan, struct contrast *contrast)
{
	struct table unstable = run_unstable_fields(plan);
	size_t kept = 0;

	VEC_EACH(unpaired, &contrast->unpaired)
		if (step_is_applied(unpaired->step) &&
		    !table_has(&unstable, kind_key(unpaired->step->resource->kind)))
			contrast->unpaired.items[kept++] = *unpaired;
	contrast->unpaired.len = kept;
	kept = 0;
	VEC_EACH(difference, &contrast->differences) {
		struct key step = number_key(difference->step->index);
		struct buf named = { 0 };

		for (struct str rest = str_of(difference->exact), field;
		     !named.len && str_split(&rest, '\n', &field);)
			if (!table_has(&unstable, key_and(step, field)))
				field_paths_to_words(&named, field);
		if (!named.len)
			continue;
		difference->named = arena_take(&plan->arena, &named);
		contrast->differences.items[kept++] = *difference;
	}
	contrast->differences.len = kept;
	table_free(&unstable);
}
