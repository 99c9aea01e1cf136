#include "release/release.h"

#include "base/limits.h"
#include "plan/correct.h"
#include "yaml/lines.h"
#include "yaml/scalar.h"

void release_init(struct release *release, struct plan_options options)
{
	*release = (struct release){ 0 };
	plan_init(&release->plan, options);
}

bool release_summarise(struct release *release, struct yaml_doc *doc, struct manifest *manifest,
		       struct failure *failure)
{
	struct arena *arena = &release->plan.arena;
	struct matcher *matcher = release->plan.options.matcher;

	if (!manifest_read(doc, manifest, failure))
		return false;

	struct summary_options options = { arena, matcher->renames_jobs,
					   plan_holds_jobs(&release->plan), matcher->watches_needs,
					   manifest->item_type };
	const char *template = NULL;

	if (manifest->template.len && manifest->first.doc)
		template = arena_text(arena, manifest->template);
	for (struct yaml node = manifest->first; node.doc; node = yaml_next(node)) {
		struct resource *resource = arena_alloc(arena, sizeof(*resource));

		if (release->plan.steps.len == LIMIT_RESOURCES)
			return FAIL(failure, yaml_position(node),
				    "the input exceeds the limit of %d resources", LIMIT_RESOURCES);
		if (!resource_read(node, template, options, resource, failure))
			return false;
		evidence_read(node, options, resource);

		const struct step *step =
			plan_add(&release->plan, resource, matcher_match(matcher, resource, node));

		/* Outside its List, in a file of its own, it would have none. */
		if (!yaml_text(yaml_get(node, "kind")).len) {
			plan_add_edit(&release->plan, step,
				      (struct edit){
					      EDIT_TEXT, "", "apiVersion",
					      arena_text(arena, manifest->item_type.api_version) });
			plan_add_edit(&release->plan, step,
				      (struct edit){ EDIT_TEXT, "", "kind", resource->kind.name });
		}
	}
	return true;
}

/* Markers and comments between resources need no record of their own, however many there are. */
static bool can_join(const struct document *previous, const struct chunk *chunk)
{
	return !chunk->is_first && str_starts(chunk->marker, "-") &&
	       str_ends(chunk->marker, "\n") && previous->body_len < MIB(LIMIT_DOCUMENT_MIB);
}

bool release_add_chunk(void *context, const struct chunk *chunk, struct failure *failure)
{
	struct release *release = context;
	size_t count = release->documents.len;
	struct document *previous = count ? &release->documents.items[count - 1] : NULL;
	struct document document = { .offset = spool_size(&release->spool),
				     .marker_len = (uint32_t)chunk->marker.len,
				     .body_len = (uint32_t)chunk->body.len,
				     .at = chunk->at,
				     .is_blank = skip_to_token(chunk->body, 0) == chunk->body.len,
				     .starts_input = chunk->is_first };
	bool continues_blank = document.is_blank && count && previous->is_blank;

	if (manifest_is_helm_progress(chunk->body))
		return true;
	/* There is nothing to visit, but its characters are checked. */
	if (document.is_blank && !visit_chunk(NULL, chunk, failure))
		return false;
	if (continues_blank && can_join(previous, chunk))
		previous->body_len += document.marker_len + document.body_len;
	else if ((!document.is_blank || continues_blank) && ++release->counted > LIMIT_RESOURCES)
		return FAIL(failure, chunk->at, "the input exceeds the limit of %d resources",
			    LIMIT_RESOURCES);
	else
		VEC_PUSH(&release->documents, document);
	return spool_append(&release->spool, chunk->marker, failure) &&
	       spool_append(&release->spool, chunk->body, failure);
}

bool release_read_document(struct release *release, struct document *document, struct yaml_doc *doc,
			   struct failure *failure)
{
	struct manifest manifest;

	document->first_step = (uint32_t)release->plan.steps.len;
	if (!release_summarise(release, doc, &manifest, failure))
		return false;
	document->type = manifest.type;
	document->is_skimmed = doc->bulk.skimmed;
	document->step_count = (uint32_t)release->plan.steps.len - document->first_step;
	document->part = excerpt_of_entry(doc, "metadata");

	if (manifest.type == MANIFEST_OTHER)
		VEC_PUSH(&release->plan.strays, yaml_position(yaml_root(doc)));
	return true;
}

static bool is_plain_crd(struct yaml_doc *doc)
{
	struct yaml root = yaml_root(doc);

	return str_is(yaml_text(yaml_get(root, "kind")), KIND_CRD.name) &&
	       yaml_text(yaml_dig(root, "metadata.name")).len && !doc->has_anchors &&
	       !yaml_get(root, "items").doc;
}

/* Only a CRD's summary can do without its schema. A refusal is worded by the full parse. */
static bool parse_for_summary(struct release *release, const struct document *document,
			      struct buf *text, struct yaml_doc *doc, struct failure *failure)
{
	struct excerpt whole = { 0, document->body_len };

	release->parser.skims = true;

	bool ok = release_parse(release, document, whole, text, doc, failure);

	release->parser.skims = false;
	if (!doc->bulk.skimmed || (ok && is_plain_crd(doc)))
		return ok;
	yaml_free(doc);
	failure->message.len = 0;
	return release_parse(release, document, whole, text, doc, failure);
}

bool release_read(struct release *release, struct failure *failure)
{
	struct buf text = { 0 };
	bool ok = true;

	VEC_EACH(document, &release->documents) {
		struct yaml_doc doc;

		document->first_step = (uint32_t)release->plan.steps.len;
		if (document->is_blank || !ok)
			continue;
		ok = parse_for_summary(release, document, &text, &doc, failure) &&
		     release_read_document(release, document, &doc, failure);
		yaml_free(&doc);
	}
	buf_free(&text);
	return ok;
}

bool release_parse(struct release *release, const struct document *document, struct excerpt part,
		   struct buf *text, struct yaml_doc *doc, struct failure *failure)
{
	uint64_t offset = document->offset + document->marker_len + part.start;
	struct str body;

	*doc = (struct yaml_doc){ 0 };
	return spool_view(&release->spool, offset, part.end - part.start, text, &body, failure) &&
	       yaml_parse(&release->parser, doc, body, document->at, failure);
}

static int holds_step(const void *index, const void *candidate)
{
	const struct document *document = candidate;
	uint32_t step = *(const uint32_t *)index;

	return step < document->first_step ? -1
					   : step >= document->first_step + document->step_count;
}

const struct document *release_document_of(const struct release *release, const struct step *step)
{
	return bsearch(&step->index, release->documents.items, release->documents.len,
		       sizeof(*release->documents.items), holds_step);
}

void release_free(struct release *release)
{
	plan_free(&release->plan);
	spool_free(&release->spool);
	yaml_parser_free(&release->parser);
	free(release->documents.items);
	free(release->results.items);
}
