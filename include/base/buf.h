/*
 * An owned, growing text. A zeroed buffer is empty and ready for use.
 *
 * What buf_str() and buf_text() return is borrowed until the next change.
 */
#ifndef HOOK2WAVE_BASE_BUF_H
#define HOOK2WAVE_BASE_BUF_H

#include "base/str.h"

#include <stdarg.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

struct buf {
	char *data;
	size_t len, cap;
};

/* Makes room for `extra` bytes and returns where they go. The caller advances `len`. */
char *buf_reserve(struct buf *buf, size_t extra);

void buf_add(struct buf *buf, struct str text);
void buf_puts(struct buf *buf, const char *text);
void buf_putc(struct buf *buf, char byte);
void buf_repeat(struct buf *buf, char byte, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* Adds `item`, after `separator` unless the buffer is empty. */
void buf_join(struct buf *buf, const char *separator, struct str item);
void buf_join_printf(struct buf *buf, const char *separator, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Adds " and 3 more" if a list of `count` things has named only `most` of them. */
void buf_end_list(struct buf *buf, size_t count, size_t most);

struct str buf_str(const struct buf *buf);
const char *buf_text(struct buf *buf);
void buf_free(struct buf *buf);

#endif
