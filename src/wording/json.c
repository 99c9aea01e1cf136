#include "wording/json.h"

#include "base/escape.h"

#include <inttypes.h>

void json_key(struct buf *out, const char *key)
{
	buf_printf(out, "%s\"%s\": ", str_ends(buf_str(out), "{") ? "" : ", ", key);
}

void json_text(struct buf *out, const char *key, const char *value)
{
	json_key(out, key);
	if (value)
		escape_quoted(out, str_of(value));
	else
		buf_puts(out, "null");
}

void json_lines(struct buf *out, const char *key, const char *lines)
{
	json_key(out, key);
	buf_putc(out, '[');
	for (struct str rest = str_of(lines), line; lines && str_split(&rest, '\n', &line);) {
		if (line.ptr != lines)
			buf_puts(out, ", ");
		escape_quoted(out, line);
	}
	buf_putc(out, ']');
}

void json_number(struct buf *out, const char *key, bool is_known, int64_t value)
{
	json_key(out, key);
	if (is_known)
		buf_printf(out, "%" PRId64, value);
	else
		buf_puts(out, "null");
}

void json_bool(struct buf *out, const char *key, bool value)
{
	json_key(out, key);
	buf_puts(out, value ? "true" : "false");
}

void json_position(struct buf *out, struct position at)
{
	json_text(out, "file", at.file);
	json_number(out, "line", at.line, at.line);
	json_number(out, "column", at.column, at.column);
}

void json_identity(struct buf *out, struct identity identity)
{
	json_text(out, "group", identity.group);
	json_text(out, "kind", identity.kind);
	json_text(out, "name", identity.name);
	json_text(out, "namespace", identity.namespace);
	json_text(out, "template", identity.template);
}
