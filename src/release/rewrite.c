#include "release/rewrite.h"

#include "base/utf8.h"
#include "engines/changes.h"
#include "plan/correct.h"
#include "release/reader.h"
#include "yaml/edit.h"
#include "yaml/emit.h"

struct rewriter {
	struct release *release;
	struct failure *failure;
	struct buf original, edited;
	text_list items; /* to add to a ResourceList */
};

/* Returns how many of the document's resources remain. */
static size_t collect_changes(const struct plan *plan, const struct document *document,
			      struct change *root, struct arena *arena)
{
	size_t kept = 0;

	for (size_t i = 0; i < document->step_count; i++) {
		const struct step *step = plan->steps.items[document->first_step + i];
		struct change change = { .op = step_is_dropped(step) ? CHANGE_REMOVE
								     : CHANGE_INSIDE };

		if (!step_is_dropped(step)) {
			step_changes(plan->options.engine, step, &change, arena);
			kept++;
		}
		if (change_is_empty(&change))
			change_free(&change);
		else if (document->type == MANIFEST_LIST)
			change_add_item(change_inside(root, "items"), i, change);
		else
			*root = change;
	}
	return kept;
}

static bool patch(struct rewriter *rewriter, struct document *document, const struct change *change)
{
	struct release *release = rewriter->release;
	struct yaml_doc doc;

	if (change->inner.len > 1 || !change_find(change, str_of("metadata")))
		document->part = (struct excerpt){ 0, document->body_len };
	rewriter->edited.len = 0;
	/* No edit goes into a schema, so it is enough to verify that its text is the same. */
	release->parser.skims = document->is_skimmed;

	bool ok = release_parse(release, document, document->part, &rewriter->original, &doc,
				rewriter->failure);

	if (ok && change_fate(yaml_root(&doc), change) != FATE_KEPT) {
		ok = yaml_edit(&doc, change, &rewriter->edited, rewriter->failure);
		/* An excerpt does not know its own lines. */
		if (!ok)
			rewriter->failure->at =
				release->plan.steps.items[document->first_step]->resource->at;
		document->is_patched = true;
		document->patch_offset = spool_size(&release->spool);
		document->patch_len = (uint32_t)rewriter->edited.len;
		ok = ok &&
		     spool_append(&release->spool, buf_str(&rewriter->edited), rewriter->failure);
	}
	release->parser.skims = false;
	yaml_free(&doc);
	return ok;
}

static bool rewrite_document(struct rewriter *rewriter, struct document *document)
{
	struct change change = { 0 };
	struct arena arena = { 0 };

	document->is_dropped =
		!collect_changes(&rewriter->release->plan, document, &change, &arena);

	if (rewriter->release->is_resource_list && document->type == MANIFEST_LIST) {
		document->is_dropped = false;
		VEC_EACH(item, &rewriter->items)
			change_append(change_inside(&change, "items"), *item, false);
		VEC_EACH(result, &rewriter->release->results)
			change_append(change_inside(&change, "results"), *result, false);
	}

	bool ok = document->is_dropped || change_is_empty(&change) ||
		  patch(rewriter, document, &change);

	change_free(&change);
	arena_free(&arena);
	return ok;
}

static bool copy_text(struct step_reader *reader, const struct step *original, struct buf *out,
		      struct failure *failure)
{
	struct yaml node;

	if (!step_reader_read(reader, original, &node, failure))
		return false;
	if (node.index)
		return excerpt_item(node, out, failure);
	buf_add(out, utf8_skip_bom(node.doc->text));
	return true;
}

/* As the input's first line ends. */
static bool read_line_end(struct release *release, struct str *line_end, struct failure *failure)
{
	enum { FIRST_BYTES = 4096 };
	uint64_t size = spool_size(&release->spool);
	struct buf start = { 0 };
	bool ok = spool_read(&release->spool, 0, size < FIRST_BYTES ? (size_t)size : FIRST_BYTES,
			     &start, failure);
	struct str text = buf_str(&start);

	*line_end =
		str_of(str_ends(str_slice(text, 0, str_find(text, 0, '\n')), "\r") ? "\r\n" : "\n");
	buf_free(&start);
	return ok;
}

static void add_lines(struct buf *out, const char *text, struct str line_end)
{
	for (struct str rest = str_of(text), line; str_split(&rest, '\n', &line) && rest.ptr;) {
		buf_add(out, line);
		buf_add(out, line_end);
	}
}

/* Each step that a pass added gets a document at the end, which is then edited like any other. */
static bool add_documents(struct release *release, struct failure *failure)
{
	struct step_reader reader = { .release = release };
	struct str line_end = { 0 };
	struct buf text = { 0 };
	bool ok = release->plan.input_count == release->plan.steps.len ||
		  read_line_end(release, &line_end, failure);
	struct str marker = str_of(line_end.len > 1 ? "---\r\n" : "---\n");

	for (size_t index = release->plan.input_count; ok && index < release->plan.steps.len;
	     index++) {
		const struct step *step = release->plan.steps.items[index];

		text.len = 0;
		add_lines(&text, step->text, line_end);
		ok = !step->copy_of || copy_text(&reader, step->copy_of, &text, failure);
		VEC_PUSH(&release->documents,
			 (struct document){
				 spool_size(&release->spool), .marker_len = (uint32_t)marker.len,
				 .body_len = (uint32_t)text.len, .part = { 0, (uint32_t)text.len },
				 .first_step = step->index, .step_count = 1,
				 .at = step->resource->at, .type = MANIFEST_RESOURCE });
		ok = ok && spool_append(&release->spool, marker, failure) &&
		     spool_append(&release->spool, buf_str(&text), failure);
	}
	step_reader_free(&reader);
	buf_free(&text);
	return ok;
}

/* Kustomize knows its resources by these, so a copy must not have them. */
static void drop_identity(struct plan *plan, const struct step *copy)
{
	static const char *const keys[] = {
		"config.k8s.io/id",
		"internal.config.kubernetes.io/id",
		"kustomize.config.k8s.io/id",
		"config.kubernetes.io/index",
		"internal.config.kubernetes.io/index",
		"internal.config.kubernetes.io/annotations-migration-resource-id"
	};

	ARRAY_EACH(key, keys)
		plan_add_edit(plan, copy, (struct edit){ EDIT_TEXT, ANNOTATIONS, *key, NULL });
}

static bool turn_into_items(struct rewriter *rewriter)
{
	struct release *release = rewriter->release;
	bool ok = true;

	VEC_EACH(document, &release->documents) {
		struct yaml_doc doc = { 0 };
		struct buf item = { 0 };

		if (!ok || !document->step_count ||
		    document->first_step < release->plan.input_count)
			continue;
		drop_identity(&release->plan, release->plan.steps.items[document->first_step]);
		ok = rewrite_document(rewriter, document) &&
		     rewrite_parse(release, document, &rewriter->original, &doc, rewriter->failure);
		if (ok && !document->is_dropped) {
			emit_flow(&item, yaml_root(&doc));
			VEC_PUSH(&rewriter->items, arena_take(&release->plan.arena, &item));
		}
		document->is_dropped = true;
		yaml_free(&doc);
	}
	return ok;
}

bool rewrite_release(struct release *release, struct failure *failure)
{
	struct rewriter rewriter = { .release = release, .failure = failure };
	bool ok = add_documents(release, failure);

	if (ok && release->is_resource_list)
		ok = turn_into_items(&rewriter);
	VEC_EACH(document, &release->documents)
		ok = ok && (!document->step_count || document->is_dropped ||
			    rewrite_document(&rewriter, document));
	free(rewriter.items.items);
	buf_free(&rewriter.original);
	buf_free(&rewriter.edited);
	return ok;
}
