#include "yaml/source.h"

#include "base/file.h"
#include "base/utf8.h"

enum { MOST_HELD = 4096 };

static void consume(struct buf *buf, size_t len)
{
	memmove(buf->data, buf->data + len, buf->len - len);
	buf->len -= len;
}

/* By the byte order mark, or else by the NUL half of a first ASCII character. */
static enum encoding detect(struct buf *start)
{
	const unsigned char *bytes = (const unsigned char *)start->data;

	if (start->len < 2)
		return ENCODING_UTF8;

	bool little = bytes[0] == 0xff && bytes[1] == 0xfe;

	if (little || (bytes[0] == 0xfe && bytes[1] == 0xff)) {
		consume(start, 2);
		return little ? ENCODING_UTF16LE : ENCODING_UTF16BE;
	}
	if (!bytes[0] == !bytes[1])
		return ENCODING_UTF8;
	return bytes[0] ? ENCODING_UTF16LE : ENCODING_UTF16BE;
}

static uint32_t unit_at(const struct source *source, size_t at)
{
	const unsigned char *bytes = (const unsigned char *)source->undecoded.data + at;
	size_t high = source->encoding == ENCODING_UTF16LE ? 1 : 0;

	return (uint32_t)bytes[high] << 8 | bytes[1 - high];
}

static bool convert_utf16(struct source *source, struct buf *out)
{
	size_t at = 0;

	while (at + 2 <= source->undecoded.len) {
		uint32_t code = unit_at(source, at);

		if (utf16_is_low(code))
			return false;
		if (utf16_is_high(code)) {
			if (at + 4 > source->undecoded.len)
				break;
			at += 2;
			if (!utf16_is_low(unit_at(source, at)))
				return false;
			code = utf16_combine(code, unit_at(source, at));
		}
		utf8_encode(out, code);
		at += 2;
	}
	consume(&source->undecoded, at);
	return !source->ended || !source->undecoded.len;
}

static bool read_as_utf8(struct source *source, struct buf *out, struct failure *failure)
{
	bool direct = source->encoding == ENCODING_UTF8;
	ssize_t got = file_read_some(source->fd, direct ? out : &source->undecoded);

	if (got < 0)
		return FAIL_ERRNO(failure, source->name, "read");
	source->ended = got == 0;
	if (direct)
		return true;
	if (source->encoding == ENCODING_UNKNOWN) {
		if (source->undecoded.len < 2 && !source->ended)
			return true;
		source->encoding = detect(&source->undecoded);
	}
	if (source->encoding == ENCODING_UTF8) {
		buf_add(out, buf_str(&source->undecoded));
		buf_free(&source->undecoded);
		return true;
	}
	return convert_utf16(source, out) || FAIL(failure, (struct position){ source->name, 0, 0 },
						  "the UTF-16 text is damaged or cut off");
}

static void replace_lone_returns(struct source *source, struct buf *out, size_t from)
{
	for (size_t at = from, end; (at = str_find(buf_str(out), at, '\r')) < out->len; at = end) {
		for (end = at; end < out->len && out->data[end] == '\r';)
			end++;
		if (end < out->len && out->data[end] != '\n')
			memset(out->data + at, '\n', end - at);
		/* An endless run of them is left to the limit on a document. */
		if (end == out->len && !source->ended && end - at <= MOST_HELD) {
			source->held_returns = end - at;
			out->len = at;
		}
	}
}

bool source_read(struct source *source, struct buf *out, struct failure *failure)
{
	size_t from = out->len;

	buf_repeat(out, '\r', source->held_returns);
	source->held_returns = 0;
	if (!read_as_utf8(source, out, failure))
		return false;
	replace_lone_returns(source, out, from);
	return true;
}

void source_free(struct source *source)
{
	buf_free(&source->undecoded);
}
