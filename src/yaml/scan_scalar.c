#include "yaml/characters.h"
#include "yaml/decode.h"
#include "yaml/lines.h"
#include "yaml/scanner.h"

#include "base/utf8.h"

/* Values are decoded from the original, so libfyaml can be shown a stand-in. That spares it most
 * bytes, and its faults: 0.7.12 takes the keys after an empty block scalar for its text. */
static void hide(struct scanner *s, size_t start, size_t end)
{
	if (!s->result->is_trial)
		repairs_replace(&s->result->repairs, start, end, "x");
}

enum { WORTH_HIDING = 6, LONGEST_HIDDEN = 512 };
enum { ENDS_BLOCK_RUN = 1, ENDS_FLOW_RUN = 2, ENDS_ANY_RUN = 3 };

static const unsigned char run_ends[256] = {
	['\n'] = ENDS_ANY_RUN, ['\r'] = ENDS_ANY_RUN, ['\t'] = ENDS_ANY_RUN, [':'] = ENDS_ANY_RUN,
	['#'] = ENDS_ANY_RUN,  [0xef] = ENDS_ANY_RUN, [','] = ENDS_FLOW_RUN, ['['] = ENDS_FLOW_RUN,
	[']'] = ENDS_FLOW_RUN, ['{'] = ENDS_FLOW_RUN, ['}'] = ENDS_FLOW_RUN,
};

static bool is_flow_indicator(char byte)
{
	return run_ends[(unsigned char)byte] == ENDS_FLOW_RUN;
}

/* Skips the long stretches of prose, sixteen bytes at a time. */
static size_t skip_prose(struct str text, size_t at)
{
	for (; at + sizeof(byte_vector) <= text.len; at += sizeof(byte_vector)) {
		byte_vector bytes = vector_load(text.ptr + at);
		byte_vector stops = (bytes < ' ') | (bytes == ':') | (bytes == '#');

		if (vector_any(stops))
			return at + vector_first(stops);
	}
	return at;
}

/* The same for a quoted scalar. */
static size_t skip_quoted_prose(struct str text, size_t at)
{
	for (; at + sizeof(byte_vector) <= text.len; at += sizeof(byte_vector)) {
		byte_vector bytes = vector_load(text.ptr + at);
		byte_vector stops =
			(bytes < ' ') | (bytes == '"') | (bytes == '\'') | (bytes == '\\');

		if (vector_any(stops))
			return at + vector_first(stops);
	}
	return at;
}

/* Where a plain scalar stops on this line. Sets `odd` if libfyaml may see it otherwise. */
static size_t plain_line_end(const struct scanner *s, size_t at, bool *odd)
{
	const unsigned char *bytes = (const unsigned char *)s->text.ptr;
	unsigned mask = s->flow_depth ? ENDS_FLOW_RUN : ENDS_BLOCK_RUN;

	for (;; at++) {
		if (!s->flow_depth)
			at = skip_prose(s->text, at);
		while (at < s->text.len && !(run_ends[bytes[at]] & mask))
			at++;

		char byte = str_at(s->text, at), next = str_at(s->text, at + 1);

		if (is_break(byte) || is_flow_indicator(byte) || (byte == ':' && is_space(next)) ||
		    (byte == '#' && is_space(s->text.ptr[at - 1])))
			return at;
		*odd |= byte == '\t' || byte == UTF8_BOM[0] ||
			(byte == ':' && s->flow_depth && is_flow_indicator(next));
	}
}

/* Where a plain scalar goes on after the break at `at`, or 0 if it does not. */
static size_t plain_continuation(const struct scanner *s, size_t at, size_t *line, bool *odd)
{
	while (at < s->text.len && is_break(s->text.ptr[at])) {
		*line = s->text.ptr[at] == '\n' ? at + 1 : line_next(s->text, at);

		size_t indented = skip_spaces(s->text, *line);

		at = skip_blanks(s->text, indented);
		*odd |= at != indented;
		if (is_break(str_at(s->text, at)))
			continue;
		if (s->text.ptr[at] == '#' ||
		    (!s->flow_depth && (long)(indented - *line) <= s->indents[s->depth]) ||
		    (at == *line && str_starts(str_slice(s->text, at, s->text.len), "...") &&
		     is_space(str_at(s->text, at + 3))))
			return 0;
		return at;
	}
	return 0;
}

bool scan_plain(struct scanner *s)
{
	size_t start = s->at, line = s->line;
	bool odd = s->flow_depth && s->text.ptr[start] == '-';

	for (size_t at = start;;) {
		size_t stop = plain_line_end(s, at, &odd), end = stop;

		while (end > at && is_blank(s->text.ptr[end - 1]))
			end--;
		if (end == at)
			break;
		s->result->bulk.literal += end - at;
		s->at = end;
		s->line = line;
		at = plain_continuation(s, stop, &line, &odd);
		if (!at)
			break;
		s->result->bulk.breaks += line - stop;
	}

	/* libfyaml still has to refuse a key that is too long. */
	bool is_worth_hiding = s->at - start >= WORTH_HIDING && s->at - start < LONGEST_HIDDEN;

	/* Hiding a scalar of several lines would let it pass for a key. */
	if ((odd || is_worth_hiding) &&
	    (s->line <= start || str_at(s->text, skip_blanks(s->text, s->at)) != ':'))
		hide(s, start, s->at);
	tally_add(&s->result->tally, start, s->at);
	return true;
}

/* Checks the escape at `*at` and steps over it. */
static bool scan_escape(struct scanner *s, size_t *at)
{
	char letter = str_at(s->text, *at + 1);
	uint32_t code;
	size_t len = decode_escape(s->text, *at, &code);

	if (is_break(letter) || characters_unicode_break(s->text, *at + 1)) {
		++*at;
		return true;
	}
	/* An escaped slash, and two \u escapes for one character, are JSON's alone. */
	if (!len || ((len == ESCAPE_PAIR_LEN || letter == '/') && !s->is_json))
		return scanner_fail(s, *at,
				    "unknown escape in double quotes; write \\\\ for a backslash");

	*at += len;
	return true;
}

bool scan_quoted(struct scanner *s)
{
	size_t start = s->at, at = start + 1;
	char quote = s->text.ptr[start];

	for (;;) {
		at = skip_quoted_prose(s->text, at);

		char byte = str_at(s->text, at);

		if (!byte)
			return scanner_fail(s, start, "this quote is never closed");
		if (byte == quote && (quote == '"' || str_at(s->text, at + 1) != quote))
			break;
		if (byte == '\\' && quote == '"') {
			if (!scan_escape(s, &at))
				return false;
			continue;
		}
		at += byte == quote ? 2 : 1;
		if (byte == '\n')
			s->line = at;
	}
	if (s->unicode_break > start && s->unicode_break < at)
		s->unicode_break = characters_find_unicode_break(s->text, at);
	s->at = at + 1;
	s->result->bulk.quoted += at - start;
	if (s->line > start)
		s->result->bulk.breaks += str_count(str_slice(s->text, start, at), '\n') +
					  str_count(str_slice(s->text, start, at), '\r');
	if (s->line > start && !s->flow_depth &&
	    str_at(s->text, skip_blanks(s->text, s->at)) == ':')
		return scanner_fail(s, start, "a key must fit on one line; is a quote missing?");
	if (at > start + 1)
		hide(s, start + 1, at);
	tally_add(&s->result->tally, start, s->at);
	return true;
}

/* Without an indicator, Go takes the deepest of the lines up to the first with text. 0 on failure.
 */
static size_t detect_indent(struct scanner *s, size_t at)
{
	long indent = s->indents[s->depth] + 1;

	for (;; at = line_next(s->text, at)) {
		size_t text_at = skip_spaces(s->text, at);

		if ((long)(text_at - at) > indent)
			indent = (long)(text_at - at);
		if (str_at(s->text, text_at) == '\t')
			return scanner_fail(s, text_at, SCAN_TAB_INDENTS);
		if (text_at == s->text.len || !is_break(s->text.ptr[text_at]))
			return indent ? (size_t)indent : 1;
	}
}

static void scan_block_lines(struct scanner *s, size_t indent, bool keeps_blank_lines)
{
	/* Each carriage return after the header is a line break too. */
	s->result->bulk.breaks += line_next(s->text, s->at) - s->at;
	for (size_t at = line_next(s->text, s->at); at < s->text.len;) {
		size_t spaces = skip_spaces(s->text, at) - at;
		size_t end = line_end(s->text, at + spaces);
		bool blank = at + spaces == end;

		if (!blank && spaces < indent)
			break;
		if (end - at > indent || keeps_blank_lines) {
			s->line = at;
			s->at = end;
		}

		s->result->bulk.literal += end - at > indent ? end - at - indent : 0;
		at = str_at(s->text, end) == '\n' ? end + 1 : line_next(s->text, end);
		s->result->bulk.breaks += at - end;
	}
}

static bool check_after_block(struct scanner *s)
{
	for (size_t line = line_next(s->text, s->at); line < s->text.len;
	     line = line_next(s->text, line)) {
		size_t indented = skip_spaces(s->text, line),
		       first = skip_blanks(s->text, indented);
		char byte = str_at(s->text, first);

		if (byte != '#' && !is_break(byte))
			return (long)(indented - line) <= s->indents[s->depth] ||
			       scanner_fail(s, first,
					    "this line is indented less than the block scalar "
					    "above it, or than a line of spaces that opens it");
	}
	return true;
}

/* toYaml writes U+2028 in a block scalar as a line break, with the indentation after it. */
static void pass_indented_breaks(struct scanner *s, size_t header_end, size_t indent)
{
	while (s->unicode_break < s->at && s->unicode_break > line_end(s->text, header_end)) {
		size_t after =
			s->unicode_break + characters_unicode_break(s->text, s->unicode_break);

		if (skip_spaces(s->text, after) - after < indent &&
		    !is_break(str_at(s->text, after)) && !characters_unicode_break(s->text, after))
			return;
		s->unicode_break = characters_find_unicode_break(s->text, after);
	}
}

bool scan_block(struct scanner *s)
{
	size_t start = s->at;
	struct block_header header = decode_block_header(s->text, start);
	size_t rest = skip_blanks(s->text, header.end);
	long parent = s->indents[s->depth];

	if (!is_break(str_at(s->text, rest)) && s->text.ptr[rest] != '#')
		return scanner_fail(s, start,
				    "a value that starts with | or > must be quoted, "
				    "or begin on the next line");
	s->at = line_end(s->text, rest);

	size_t base = parent < 0 ? 0 : (size_t)parent;
	size_t indent =
		header.indent ? base + header.indent : detect_indent(s, line_next(s->text, s->at));

	if (!indent)
		return false;
	scan_block_lines(s, indent, header.chomping == '+');
	if (!check_after_block(s))
		return false;
	pass_indented_breaks(s, header.end, indent);
	hide(s, start, s->at);
	VEC_PUSH(&s->result->blocks,
		 (struct block_scalar){ (uint32_t)start, (uint32_t)s->at, (uint32_t)indent });
	tally_add(&s->result->tally, start, s->at);
	return true;
}
