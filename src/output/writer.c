#include "output/writer.h"

#include "base/file.h"
#include "base/utf8.h"
#include "release/rewrite.h"

enum { WRITE_SIZE = 65536 };

static bool send(const struct writer *writer, struct str text, struct failure *failure)
{
	return file_write(writer->fd, text) || FAIL_ERRNO(failure, writer->name, "write");
}

static bool flush(struct writer *writer, struct failure *failure)
{
	struct str pending = buf_str(&writer->pending);

	writer->pending.len = 0;
	return send(writer, pending, failure);
}

static void put(struct writer *writer, struct str text)
{
	buf_add(&writer->pending, text);
	if (text.len)
		writer->last = text.ptr[text.len - 1];
}

static void end_line(struct writer *writer)
{
	if (writer->last && writer->last != '\n')
		put(writer, str_of("\n"));
}

static void put_marker(struct writer *writer, const struct document *document, struct str marker)
{
	if (!marker.len && writer->last && (document->starts_input || writer->joins_inputs))
		marker = str_of("---\n");
	if (!marker.len)
		return;
	end_line(writer);
	put(writer, writer->last ? utf8_skip_bom(marker) : marker);
	/* Helm takes `---apiVersion: v1` for a marker and a document, but kubectl does not. */
	if (document->body_len)
		end_line(writer);
}

static bool put_piece(struct writer *writer, const struct spool *spool, struct piece piece,
		      struct failure *failure)
{
	const char *in_memory =
		piece.len >= WRITE_SIZE / 4 ? spool_peek(spool, piece.offset) : NULL;

	if (in_memory) {
		writer->last = in_memory[piece.len - 1];
		return flush(writer, failure) &&
		       send(writer, (struct str){ in_memory, piece.len }, failure);
	}
	while (piece.len) {
		size_t len = piece.len < WRITE_SIZE ? piece.len : WRITE_SIZE;

		if (!spool_read(spool, piece.offset, len, &writer->pending, failure))
			return false;
		writer->last = writer->pending.data[writer->pending.len - 1];
		if (writer->pending.len >= WRITE_SIZE && !flush(writer, failure))
			return false;
		piece = (struct piece){ piece.offset + len, piece.len - len };
	}
	return true;
}

bool writer_write(struct writer *writer, const struct release *release, struct failure *failure)
{
	struct buf marker = { 0 };
	bool ok = true;

	/* JSON objects in a row need markers too, if YAML follows them. */
	writer->joins_inputs |=
		release->joins_inputs ||
		(release->plan.steps.len > release->plan.input_count && !release->is_resource_list);
	VEC_EACH(document, &release->documents) {
		struct pieces pieces = rewrite_pieces(document);

		if (document->is_dropped || !ok)
			continue;
		marker.len = 0;
		ok = spool_read(&release->spool, document->offset, document->marker_len, &marker,
				failure);
		put_marker(writer, document, buf_str(&marker));
		ARRAY_EACH(piece, pieces.items)
			ok = ok && put_piece(writer, &release->spool, *piece, failure);
	}
	buf_free(&marker);
	return ok && flush(writer, failure);
}

void writer_free(struct writer *writer)
{
	buf_free(&writer->pending);
}
