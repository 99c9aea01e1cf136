#include "release/rewrite.h"

#include "engines/changes.h"
#include "yaml/edit.h"

struct rewriter {
	struct release *release;
	struct failure *failure;
	struct buf original, edited;
};

/* Returns how many of the document's resources remain. */
static size_t collect_changes(const struct plan *plan, const struct document *document,
			      struct change *root, struct arena *arena)
{
	size_t kept = 0;

	for (size_t i = 0; i < document->step_count; i++) {
		const struct step *step = plan->steps.items[document->first_step + i];
		struct change change = { .op = step->form == OUTPUT_DROPPED ? CHANGE_REMOVE
									    : CHANGE_INSIDE };

		if (step->form != OUTPUT_DROPPED) {
			step_changes(plan, step, &change, arena);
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
	yaml_free(&doc);
	return ok;
}

static bool rewrite_document(struct rewriter *rewriter, struct document *document)
{
	struct change change = { 0 };
	struct arena arena = { 0 };

	document->is_dropped =
		!collect_changes(&rewriter->release->plan, document, &change, &arena);

	bool ok = document->is_dropped || change_is_empty(&change) ||
		  patch(rewriter, document, &change);

	change_free(&change);
	arena_free(&arena);
	return ok;
}

bool rewrite_release(struct release *release, struct failure *failure)
{
	struct rewriter rewriter = { .release = release, .failure = failure };
	bool ok = true;

	VEC_EACH(document, &release->documents)
		ok = ok && (!document->step_count || rewrite_document(&rewriter, document));
	buf_free(&rewriter.original);
	buf_free(&rewriter.edited);
	return ok;
}

struct pieces rewrite_pieces(const struct document *document)
{
	uint64_t body = document->offset + document->marker_len;

	if (!document->is_patched)
		return (struct pieces){ { { body, document->body_len } } };
	return (struct pieces){ { { body, document->part.start },
				  { document->patch_offset, document->patch_len },
				  { body + document->part.end,
				    document->body_len - document->part.end } } };
}
