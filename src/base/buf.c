#include "base/buf.h"

#include "base/mem.h"

#include <stdio.h>

char *buf_reserve(struct buf *buf, size_t extra)
{
	if (buf->len + extra >= buf->cap)
		buf->data = mem_grow(buf->data, &buf->cap, buf->len + extra + 64, 1);
	return buf->data + buf->len;
}

void buf_add(struct buf *buf, struct str text)
{
	if (text.len)
		memcpy(buf_reserve(buf, text.len), text.ptr, text.len);
	buf->len += text.len;
}

void buf_puts(struct buf *buf, const char *text)
{
	buf_add(buf, str_of(text));
}

void buf_putc(struct buf *buf, char byte)
{
	*buf_reserve(buf, 1) = byte;
	buf->len++;
}

void buf_repeat(struct buf *buf, char byte, size_t count)
{
	memset(buf_reserve(buf, count), byte, count);
	buf->len += count;
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
	va_list again;

	va_copy(again, args);

	char *end = buf_reserve(buf, 0);
	size_t room = buf->cap - buf->len;
	int needed = vsnprintf(end, room, format, args);

	if (needed < 0)
		mem_exhausted();
	if ((size_t)needed >= room)
		(void)vsnprintf(buf_reserve(buf, (size_t)needed), (size_t)needed + 1, format,
				again);
	va_end(again);
	buf->len += (size_t)needed;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	buf_vprintf(buf, format, args);
	va_end(args);
}

void buf_join(struct buf *buf, const char *separator, struct str item)
{
	if (buf->len)
		buf_puts(buf, separator);
	buf_add(buf, item);
}

void buf_end_list(struct buf *buf, size_t count, size_t most)
{
	if (count > most)
		buf_printf(buf, " and %zu more", count - most);
}

void buf_join_printf(struct buf *buf, const char *separator, const char *format, ...)
{
	va_list args;

	if (buf->len)
		buf_puts(buf, separator);
	va_start(args, format);
	buf_vprintf(buf, format, args);
	va_end(args);
}

struct str buf_str(const struct buf *buf)
{
	return (struct str){ buf->data ? buf->data : "", buf->len };
}

const char *buf_text(struct buf *buf)
{
	*buf_reserve(buf, 0) = '\0';
	return buf->data;
}

void buf_free(struct buf *buf)
{
	free(buf->data);
	*buf = (struct buf){ 0 };
}
