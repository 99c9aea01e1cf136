#include "yaml/decode.h"

#include "base/mem.h"
#include "base/utf8.h"
#include "yaml/characters.h"
#include "yaml/lines.h"

#include <ctype.h>

static const struct escape {
	char letter;
	uint32_t code;
} escapes[] = {
	{ 'n', '\n' }, { '"', '"' },  { '\\', '\\' },  { 't', '\t' },	{ '\t', '\t' },
	{ '0', 0 },    { 'a', '\a' }, { 'b', '\b' },   { 'v', '\v' },	{ 'f', '\f' },
	{ 'r', '\r' }, { 'e', 0x1b }, { ' ', ' ' },    { '\'', '\'' },	{ '/', '/' },
	{ 'N', 0x85 }, { '_', 0xa0 }, { 'L', 0x2028 }, { 'P', 0x2029 },
};

static bool read_hex(struct str text, size_t at, size_t digits, uint32_t *code)
{
	for (*code = 0; digits--; at++) {
		int digit = tolower((unsigned char)str_at(text, at));

		if (!isxdigit(digit))
			return false;
		*code = *code << 4 | (uint32_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
	}
	return true;
}

size_t decode_escape(struct str text, size_t at, uint32_t *code)
{
	static const uint8_t hex_digits[256] = { ['x'] = 2, ['u'] = 4, ['U'] = 8 };
	char letter = str_at(text, at + 1);
	size_t digits = hex_digits[(unsigned char)letter];
	uint32_t low;

	ARRAY_EACH(escape, escapes) {
		*code = escape->code;
		if (escape->letter == letter)
			return 2;
	}
	if (!digits || !read_hex(text, at + 2, digits, code) || *code > 0x10ffff ||
	    utf16_is_low(*code))
		return 0;
	if (!utf16_is_high(*code))
		return 2 + digits;
	if (digits != 4 || str_at(text, at + 6) != '\\' || str_at(text, at + 7) != 'u' ||
	    !read_hex(text, at + 8, 4, &low) || !utf16_is_low(low))
		return 0;
	*code = utf16_combine(*code, low);
	return ESCAPE_PAIR_LEN;
}

struct block_header decode_block_header(struct str text, size_t at)
{
	struct block_header header = { .end = at + 1 };

	for (;; header.end++) {
		char byte = str_at(text, header.end);

		if ((byte == '+' || byte == '-') && !header.chomping)
			header.chomping = byte;
		else if (byte >= '1' && byte <= '9' && !header.indent)
			header.indent = (size_t)(byte - '0');
		else
			return header;
	}
}

static size_t break_length(struct str text, size_t at)
{
	char byte = str_at(text, at);

	if (byte == '\r')
		return str_at(text, at + 1) == '\n' ? 2 : 1;
	return byte == '\n' ? 1 : characters_unicode_break(text, at);
}

/* U+2028 and U+2029, the only breaks of three bytes, are kept as they are. */
static void add_break(struct buf *out, struct str text, size_t at)
{
	if (break_length(text, at) == 3)
		buf_add(out, str_slice(text, at, at + 3));
	else
		buf_putc(out, '\n');
}

/* One line break becomes a space, and each further one a line feed. */
static size_t fold(struct buf *out, struct str raw, size_t at, bool escaped)
{
	size_t next = skip_blanks(raw, at + break_length(raw, at));

	if (!escaped && break_length(raw, at) == 3)
		add_break(out, raw, at);
	else if (!escaped && !break_length(raw, next))
		buf_putc(out, ' ');
	for (size_t len; (len = break_length(raw, next)); next = skip_blanks(raw, next + len))
		add_break(out, raw, next);
	return next;
}

/* Copies what needs no thought: printable ASCII but for quotes, backslashes and final blanks. */
static size_t copy_ordinary(struct buf *out, struct str raw, size_t start)
{
	size_t end = start;

	while (end < raw.len && (signed char)raw.ptr[end] >= ' ' && raw.ptr[end] != '\\' &&
	       raw.ptr[end] != '\'')
		end++;
	while (end > start && raw.ptr[end - 1] == ' ')
		end--;
	buf_add(out, str_slice(raw, start, end));
	return end;
}

void decode_flow_scalar(struct buf *out, struct str raw, char quote)
{
	for (size_t at = 0; (at = copy_ordinary(out, raw, at)) < raw.len;) {
		char byte = raw.ptr[at];
		size_t word = skip_blanks(raw, at);
		uint32_t code = 0;

		if (break_length(raw, word)) {
			at = fold(out, raw, word, false);
		} else if (word > at) {
			buf_add(out, str_slice(raw, at, word));
			at = word;
		} else if (byte != '\\' || quote != '"') {
			buf_putc(out, byte);
			at += byte == '\'' && quote == '\'' ? 2 : 1;
		} else if (break_length(raw, at + 1)) {
			at = fold(out, raw, at + 1, true);
		} else {
			at += decode_escape(raw, at, &code);
			utf8_encode(out, code);
		}
	}
}

/* The terminator counts as one break for each CR that no LF follows, and one more. */
static size_t count_breaks(struct str raw, size_t end)
{
	size_t len = line_next(raw, end) - end;

	return len > 2 ? len - 1 : 1;
}

static void add_block_line(struct buf *out, struct str line, size_t indent)
{
	for (size_t at; (at = characters_find_unicode_break(line, 0)) < line.len;) {
		size_t after = at + break_length(line, at), text = skip_spaces(line, after);

		buf_add(out, str_slice(line, 0, at));
		add_break(out, line, at);
		line = str_slice(line, text - after > indent ? after + indent : text, line.len);
	}
	buf_add(out, line);
}

void decode_block_scalar(struct buf *out, struct str raw, size_t indent)
{
	char chomping = decode_block_header(raw, 0).chomping;
	size_t header_end = line_end(raw, 0);
	size_t breaks = count_breaks(raw, header_end) - 1;
	bool started = false, previous_folds = false;

	for (size_t end = header_end; end < raw.len;) {
		size_t at = line_next(raw, end);

		end = line_end(raw, at);
		if (end - at > indent) {
			struct str line = str_slice(raw, at + indent, end);
			bool folds = raw.ptr[0] == '>' && !is_blank(line.ptr[0]);

			if (folds && previous_folds && !--breaks)
				buf_putc(out, ' ');
			buf_repeat(out, '\n', breaks);
			add_block_line(out, line, indent);
			breaks = 0;
			started = true;
			previous_folds = folds;
		}
		breaks += count_breaks(raw, end);
	}
	if (chomping == '+')
		buf_repeat(out, '\n', breaks);
	else if (started && !chomping)
		buf_putc(out, '\n');
}

void decode_base64(struct buf *text, size_t start)
{
	static const char alphabet[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	size_t end = text->len;
	unsigned bits = 0, count = 0;

	text->len = start;
	for (size_t at = start; at < end; at++) {
		const char *digit = memchr(alphabet, text->data[at], sizeof(alphabet) - 1);

		if (!digit)
			continue;
		bits = (bits & 0xff) << 6 | (unsigned)(digit - alphabet);
		count += 6;
		if (count >= 8) {
			count -= 8;
			text->data[text->len++] = (char)(bits >> count);
		}
	}
}
