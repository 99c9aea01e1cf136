#include "release/reader.h"

#include "release/pieces.h"

bool step_reader_read(struct step_reader *reader, const struct step *step, struct yaml *node,
		      struct failure *failure)
{
	return step_reader_read_at(reader, step, step->resource->node, node, failure);
}

bool step_reader_read_at(struct step_reader *reader, const struct step *step, uint32_t index,
			 struct yaml *node, struct failure *failure)
{
	struct release *release = reader->release;
	const struct document *document = release_document_of(release, step);

	*node = (struct yaml){ &reader->doc, index, 0 };
	if (reader->text.len && reader->offset == document->offset)
		return true;
	reader->offset = document->offset;
	reader->text.len = 0;
	yaml_free(&reader->doc);
	if (reader->reads_output)
		return rewrite_parse(release, document, &reader->text, &reader->doc, failure);
	/* A copy, since the spool may grow meanwhile. */
	return spool_read(&release->spool, document->offset + document->marker_len,
			  document->body_len, &reader->text, failure) &&
	       yaml_parse(&release->parser, &reader->doc, buf_str(&reader->text), document->at,
			  failure);
}

void step_reader_free(struct step_reader *reader)
{
	yaml_free(&reader->doc);
	buf_free(&reader->text);
}

struct step_pair step_pair_of(const struct release *first, const struct step *a,
			      const struct release *second, const struct step *b)
{
	const struct document *of_a = release_document_of(first, a),
			      *of_b = release_document_of(second, b);
	uint64_t id_a = of_a->offset * 2, id_b = of_b->offset * 2 + 1;

	return of_a->body_len > of_b->body_len ? (struct step_pair){ a, b, id_a, id_b }
					       : (struct step_pair){ a, b, id_b, id_a };
}

static int by_documents(const void *left, const void *right)
{
	const struct step_pair *a = left, *b = right;

	return a->larger != b->larger ? COMPARE(a->larger, b->larger)
				      : COMPARE(a->smaller, b->smaller);
}

void step_pairs_sort(step_pairs *pairs)
{
	VEC_SORT(pairs, by_documents);
}
