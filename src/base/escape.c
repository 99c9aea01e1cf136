#include "base/escape.h"

#include "base/utf8.h"

#include <ctype.h>

static bool is_invisible(uint32_t code)
{
	return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x200e || code == 0x200f ||
	       (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
	       code == 0xfeff || code == 0xfffe || code == 0xffff;
}

/* Spells out what cannot be shown, and hands visible ASCII to `put`. */
static void escape(struct buf *out, struct str text, void (*put)(struct buf *, char))
{
	for (size_t at = 0; at < text.len;) {
		uint32_t code;
		size_t len = utf8_decode(text, at, &code);

		if (!len)
			utf8_encode(out, 0xfffd);
		else if (code == '\n')
			buf_puts(out, "\\n");
		else if (is_invisible(code))
			buf_printf(out, "\\u%04x", code);
		else if (len == 1)
			put(out, (char)code);
		else
			buf_add(out, str_slice(text, at, at + len));
		at += len ? len : 1;
	}
}

static void put_quoted(struct buf *out, char byte)
{
	if (byte == '"' || byte == '\\')
		buf_putc(out, '\\');
	buf_putc(out, byte);
}

static void put_markdown(struct buf *out, char byte)
{
	/* A backslash does not stop a forge from notifying whoever follows an at sign. */
	if (byte == '@') {
		buf_puts(out, "@&#8203;");
		return;
	}
	if (strchr("\\`*_[]<>|&~#!$", byte))
		buf_putc(out, '\\');
	buf_putc(out, byte);
}

static void put_mermaid(struct buf *out, char byte)
{
	if (isalnum((unsigned char)byte) || strchr(" -./,", byte))
		buf_putc(out, byte);
	else
		buf_printf(out, "#%d;", byte);
}

void escape_quoted(struct buf *out, struct str text)
{
	buf_putc(out, '"');
	escape(out, text, put_quoted);
	buf_putc(out, '"');
}

void escape_terminal(struct buf *out, struct str text)
{
	escape(out, text, buf_putc);
}

void escape_markdown(struct buf *out, struct str text)
{
	escape(out, text, put_markdown);
}

void escape_mermaid(struct buf *out, struct str text)
{
	escape(out, text, put_mermaid);
}

void escape_shell(struct buf *out, struct str text)
{
	bool is_plain = text.len;
	struct buf line = { 0 };

	for (size_t at = 0; at < text.len; at++)
		is_plain &=
			isalnum((unsigned char)text.ptr[at]) || is_any_of(text.ptr[at], "-./:_");
	escape_terminal(&line, text);
	buf_puts(out, is_plain ? "" : "'");
	for (struct str rest = buf_str(&line), part; str_split(&rest, '\'', &part);)
		buf_printf(out, "%.*s%s", STR_ARG(part), rest.ptr ? "'\\''" : "");
	buf_puts(out, is_plain ? "" : "'");
	buf_free(&line);
}

void escape_pointer_key(struct buf *out, struct str key)
{
	buf_putc(out, '/');
	for (size_t at = 0; at < key.len; at++) {
		char byte = key.ptr[at];

		if (byte == '~')
			buf_puts(out, "~0");
		else if (byte == '/')
			buf_puts(out, "~1");
		else
			buf_putc(out, (char)(byte == '\n' || !byte ? '?' : byte));
	}
}
