#include "base/escape.h"
#include "base/utf8.h"
#include "report/results.h"

size_t table_add_cell(struct buf *out, const char *first, const char *second, size_t width)
{
	size_t start = out->len;

	escape_terminal(out, str_of(first));
	buf_printf(out, "%s%s", *first && *second ? " " : "", second);

	size_t own = utf8_length(str_slice(buf_str(out), start, out->len));

	buf_repeat(out, ' ', (width > own ? width - own : 0) + 2);
	return own;
}

void table_widen(size_t *width, const char *first, const char *second, size_t widest)
{
	struct buf cell = { 0 };
	size_t own = table_add_cell(&cell, first, second, 0);

	if (own > *width && own <= widest)
		*width = own;
	buf_free(&cell);
}
