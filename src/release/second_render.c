#include "release/second_render.h"

#include "plan/step.h"
#include "yaml/measure.h"
#include "yaml/pool.h"

enum { MOST_NAMED = 8, MOST_POINTERS = 200 };

/* Keeps the last document parsed, since a List's items come in a row. */
struct reader {
	struct release *release;
	const struct document *document;
	struct buf text;
	struct yaml_doc doc;
};

struct differences {
	struct buf path; /* a JSON pointer */
	struct buf named, pointers;
	size_t count;
	bool in_secret;
};

static int holds_step(const void *index, const void *candidate)
{
	const struct document *document = candidate;
	uint32_t step = *(const uint32_t *)index;

	return step < document->first_step ? -1
					   : step >= document->first_step + document->step_count;
}

static bool read_step(struct reader *reader, const struct step *step, struct yaml *node,
		      struct failure *failure)
{
	struct release *release = reader->release;
	const struct document *document =
		bsearch(&step->index, release->documents.items, release->documents.len,
			sizeof(*document), holds_step);

	*node = (struct yaml){ &reader->doc, step->resource->node, 0 };
	if (document == reader->document)
		return true;
	reader->document = document;
	yaml_free(&reader->doc);
	return release_parse(release, document, (struct excerpt){ 0, document->body_len },
			     &reader->text, &reader->doc, failure);
}

static void record(struct differences *found)
{
	struct str path = buf_str(&found->path);

	if (found->count < MOST_NAMED)
		buf_join(&found->named, ", ", path);
	if (found->count++ >= MOST_POINTERS)
		return;
	/* The live Secret, which Argo CD compares, has only `data`. */
	if (found->in_secret && str_starts(path, "/stringData")) {
		buf_join(&found->pointers, "\n", str_of("/data"));
		buf_add(&found->pointers, str_slice(path, strlen("/stringData"), path.len));
	} else {
		buf_join(&found->pointers, "\n", path);
	}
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

static void report_differences(struct plan *plan, const struct step *step, struct yaml a,
			       struct yaml b)
{
	struct differences found = { .in_secret = step_is(step, KIND_SECRET) };

	compare(&found, a, b);
	if (found.count > MOST_NAMED)
		buf_printf(&found.named, " and %zu more", found.count - MOST_NAMED);
	/* Argo CD compares no hook with the cluster. */
	if (found.count)
		plan_report(
			plan,
			(struct finding){
				found.in_secret ? FINDING_UNSTABLE_SECRET : FINDING_UNSTABLE_FIELD,
				step->is_hook && step->role != ROLE_LASTING ? SEVERITY_NOTE
									    : SEVERITY_WARNING,
				.step = step,
				.detail = arena_text(&plan->arena, buf_str(&found.named)),
				.fields = arena_text(&plan->arena, buf_str(&found.pointers)),
				.text = "the two renders differ in {detail}, so each sync changes "
					"it" });
	buf_free(&found.path);
	buf_free(&found.named);
	buf_free(&found.pointers);
}

static void withdraw_guesses(struct plan *plan)
{
	size_t kept = 0;

	VEC_EACH(finding, &plan->findings)
		if (finding->id != FINDING_UNSTABLE_SECRET)
			plan->findings.items[kept++] = *finding;
	plan->findings.len = kept;
}

/* Copies of one object pair up in order. A Job keeps its key when its hash renames it. */
static uint64_t pairing_key(const struct plan *plan, const struct step *step, struct table *copies)
{
	struct step unnamed = *step;

	unnamed.new_name = NULL;

	uint64_t identity = step_identity(plan, &unnamed);
	uint32_t *seen = table_slot(copies, identity);

	*seen = *seen == TABLE_NONE ? 0 : *seen + 1;
	return table_key(identity + *seen, str_of(""));
}

static struct table index_steps(const struct plan *plan)
{
	struct table index = { 0 }, copies = { 0 };

	VEC_EACH(step, &plan->steps)
		*table_slot(&index, pairing_key(plan, *step, &copies)) = (*step)->index;
	table_free(&copies);
	return index;
}

static void report_unpaired(struct plan *plan, const struct step *step, const char *text)
{
	if (step_is_applied(step))
		plan_report(plan, (struct finding){
					  FINDING_UNSTABLE_NAME,
					  step->is_hook ? SEVERITY_NOTE : SEVERITY_WARNING,
					  .at = step->resource->at, .text = text, .other = step });
}

bool second_render_compare(struct release *first, struct release *second, struct failure *failure)
{
	struct reader readers[] = { { .release = first }, { .release = second } };
	struct table index = index_steps(&second->plan), copies = { 0 };
	bool *paired = mem_alloc(second->plan.steps.len, sizeof(*paired));
	bool ok = second->plan.steps.len ||
		  FAIL(failure, NOWHERE, "the second render has no resources");

	withdraw_guesses(&first->plan);
	for (size_t i = 0; ok && i < first->plan.steps.len; i++) {
		const struct step *step = first->plan.steps.items[i];
		uint32_t match = table_get(&index, pairing_key(&first->plan, step, &copies));
		struct yaml a, b;

		if (match == TABLE_NONE) {
			report_unpaired(
				&first->plan, step,
				"{other} is not in the second render, so a sync would prune it");
			continue;
		}
		paired[match] = true;
		if (!step_is_applied(step))
			continue;
		ok = read_step(&readers[0], step, &a, failure) &&
		     read_step(&readers[1], second->plan.steps.items[match], &b, failure);
		if (ok)
			report_differences(&first->plan, step, a, b);
	}
	VEC_EACH(step, &second->plan.steps)
		if (ok && !paired[(*step)->index])
			report_unpaired(&first->plan, *step,
					"{other} is only in the second render, so the app is never "
					"in sync");
	ARRAY_EACH(reader, readers) {
		yaml_free(&reader->doc);
		buf_free(&reader->text);
	}
	free(paired);
	table_free(&index);
	table_free(&copies);
	return ok;
}
