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
