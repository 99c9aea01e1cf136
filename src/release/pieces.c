#include "release/pieces.h"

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

bool rewrite_read(const struct release *release, const struct document *document, struct buf *text,
		  struct failure *failure)
{
	struct pieces pieces = rewrite_pieces(document);
	bool ok = true;

	text->len = 0;
	ARRAY_EACH(piece, pieces.items)
		ok = ok && spool_read(&release->spool, piece->offset, piece->len, text, failure);
	return ok;
}

bool rewrite_parse(struct release *release, const struct document *document, struct buf *text,
		   struct yaml_doc *doc, struct failure *failure)
{
	*doc = (struct yaml_doc){ 0 };
	return rewrite_read(release, document, text, failure) &&
	       yaml_parse(&release->parser, doc, buf_str(text), document->at, failure);
}
