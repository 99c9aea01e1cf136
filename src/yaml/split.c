#include "yaml/split.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "base/vector.h"
#include "yaml/lines.h"

#define MORE_NEEDED SIZE_MAX

/* How far the search for a document's end has come. */
struct search {
	size_t at;
	size_t depth;
	bool in_string, escaped, closed, not_json;
};

static struct str pending(const struct splitter *splitter)
{
	return str_slice(buf_str(&splitter->text), splitter->start, splitter->text.len);
}

/* Files joined by `cat` may each begin with a byte order mark. */
static bool is_marker(struct str text, size_t at)
{
	return str_starts(utf8_skip_bom(str_slice(text, at, text.len)), "---");
}

static bool may_become_marker(struct str text, size_t at)
{
	struct str rest = str_slice(text, at, text.len);

	return (rest.len < 3 && !memcmp(rest.ptr, "---", rest.len)) ||
	       (rest.len < 6 && !memcmp(rest.ptr, UTF8_BOM "---", rest.len));
}

static size_t marker_length(struct str text, bool ended, struct search *search)
{
	if (!ended && may_become_marker(text, 0))
		return MORE_NEEDED;
	if (!is_marker(text, 0))
		return 0;
	search->at = str_find(text, search->at, '\n');
	if (search->at == text.len && !ended)
		return MORE_NEEDED;

	size_t dashes_end = text.len - utf8_skip_bom(text).len + 3;
	size_t rest = skip_blanks(text, dashes_end);

	return is_break(str_at(text, rest)) || text.ptr[rest] == '#' ? line_next(text, rest) : rest;
}

/* The start of a second JSON object, or MORE_NEEDED if none has been seen. */
static size_t find_next_object(struct str text, struct search *search)
{
	for (; search->at < text.len && !search->not_json; search->at++) {
		char byte = text.ptr[search->at];

		if (search->in_string) {
			search->in_string = search->escaped || byte != '"';
			search->escaped = !search->escaped && byte == '\\';
		} else if (byte == '{') {
			if (search->closed)
				return search->at;
			search->depth++;
		} else if (!search->depth) {
			search->not_json = !is_space(byte);
		} else if (byte == '}') {
			search->closed = --search->depth == 0;
		} else {
			search->in_string = byte == '"';
			search->not_json = byte == '#' || byte == '\'';
		}
	}
	return MORE_NEEDED;
}

/* Skips the text in which no line starts as a marker does, which is nearly all of it. */
static size_t skip_unmarked(struct str text, size_t at)
{
	for (; at + sizeof(byte_vector) < text.len; at += sizeof(byte_vector)) {
		byte_vector next = vector_load(text.ptr + at + 1);

		if (vector_any((vector_load(text.ptr + at) == '\n') & ((next == '-') | (next < 0))))
			break;
	}
	return at;
}

static size_t find_next_marker(struct str text, bool ended, struct search *search)
{
	for (;;) {
		size_t newline = str_find(text, skip_unmarked(text, search->at), '\n');

		search->at = newline;
		if (newline == text.len)
			return MORE_NEEDED;

		char first = str_at(text, newline + 1);

		if (first == '-' || first == UTF8_BOM[0] || !first) {
			if (is_marker(text, newline + 1))
				return newline + 1;
			if (!ended && may_become_marker(text, newline + 1))
				return MORE_NEEDED;
		}
		search->at++;
	}
}

static struct position position(const struct splitter *splitter)
{
	return (struct position){ splitter->source.name, splitter->lines + 1,
				  splitter->columns + 1 };
}

static bool within_limit(const struct splitter *splitter, size_t len, struct failure *failure)
{
	return len <= MIB(LIMIT_DOCUMENT_MIB) ||
	       FAIL(failure, position(splitter), "this document exceeds the size limit of %d MiB",
		    LIMIT_DOCUMENT_MIB);
}

static bool read_more(struct splitter *splitter, struct failure *failure)
{
	struct str kept = pending(splitter);

	if (splitter->start) {
		memmove(splitter->text.data, kept.ptr, kept.len);
		splitter->text.len = kept.len;
		splitter->start = 0;
	}
	return within_limit(splitter, kept.len, failure) &&
	       source_read(&splitter->source, &splitter->text, failure);
}

static struct str take(struct splitter *splitter, size_t len)
{
	struct str taken = str_slice(pending(splitter), 0, len);
	size_t line = len;

	while (line && taken.ptr[line - 1] != '\n')
		line--;
	splitter->lines += (uint32_t)str_count(taken, '\n');
	splitter->columns = (line ? 0 : splitter->columns) + (uint32_t)(len - line);
	splitter->start += len;
	return taken;
}

static bool find_end(struct splitter *splitter, size_t marker_len, size_t *end,
		     struct failure *failure)
{
	struct search json = { .not_json = splitter->past_json || marker_len };
	struct search yaml = { .at = marker_len ? marker_len - 1 : 0 };

	for (;;) {
		struct str text = pending(splitter);
		size_t object = find_next_object(text, &json);

		/* Looking no further than the next object keeps a long row of them linear. */
		if (object != MORE_NEEDED)
			text.len = object + 1;
		*end = find_next_marker(text, splitter->source.ended, &yaml);
		if (*end != MORE_NEEDED)
			splitter->past_json = true;
		else if (object != MORE_NEEDED)
			*end = object;
		else if (splitter->source.ended)
			*end = text.len;
		if (*end != MORE_NEEDED)
			return within_limit(splitter, *end, failure);
		if (!read_more(splitter, failure))
			return false;
	}
}

static bool find_marker(struct splitter *splitter, size_t *marker_len, struct failure *failure)
{
	struct search search = { 0 };

	while ((*marker_len = marker_length(pending(splitter), splitter->source.ended, &search)) ==
	       MORE_NEEDED)
		if (!read_more(splitter, failure))
			return false;
	return true;
}

/* Helm prints a template's byte order mark after its own comment, where kubectl takes it for text.
 */
static struct str drop_late_bom(struct splitter *splitter, struct str body)
{
	size_t at = skip_to_token(body, 0), len = strlen(UTF8_BOM);
	char *start = splitter->text.data + (body.ptr - splitter->text.data);

	if (!at || body.ptr[at - 1] != '\n' || !str_starts(str_slice(body, at, body.len), UTF8_BOM))
		return body;
	memmove(start + len, start, at);
	return str_slice(body, len, body.len);
}

bool splitter_read_all(struct splitter *splitter, chunk_handler handle, void *context,
		       struct failure *failure)
{
	for (size_t marker_len, end; find_marker(splitter, &marker_len, failure);) {
		struct chunk chunk = { .is_first = !splitter->lines && !splitter->columns };

		if (!pending(splitter).len)
			return true;
		if (!find_end(splitter, marker_len, &end, failure))
			return false;
		chunk.marker = take(splitter, marker_len);
		chunk.at = position(splitter);
		chunk.body = drop_late_bom(splitter, take(splitter, end - marker_len));
		if (!handle(context, &chunk, failure))
			return false;
	}
	return false;
}

void splitter_free(struct splitter *splitter)
{
	source_free(&splitter->source);
	buf_free(&splitter->text);
}

bool visit_chunk(void *visitor, const struct chunk *chunk, struct failure *failure)
{
	const struct visitor *to = visitor;
	struct yaml_doc doc;
	bool ok = yaml_parse(NULL, &doc, chunk->body, chunk->at, failure) &&
		  (!doc.nodes.len || to->visit(to->context, yaml_root(&doc), failure));

	yaml_free(&doc);
	return ok;
}
