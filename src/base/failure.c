#include "base/failure.h"

#include <errno.h>

void failure_set(struct failure *failure, struct position at, const char *format, ...)
{
	va_list args;

	failure->at = at;
	failure->is_skip = false;
	failure->message.len = 0;
	va_start(args, format);
	buf_vprintf(&failure->message, format, args);
	va_end(args);
}

void failure_set_errno(struct failure *failure, const char *file, const char *action)
{
	failure_set(failure, (struct position){ file, 0, 0 }, "cannot %s: %s", action,
		    strerror(errno));
}

void position_format(struct buf *out, struct position at)
{
	buf_puts(out, at.file ? at.file : "hook2wave");
	if (at.line)
		buf_printf(out, ":%u", at.line);
	if (at.line && at.column)
		buf_printf(out, ":%u", at.column);
}

const char *failure_take(struct failure *failure, struct arena *arena)
{
	struct buf text = { 0 };

	if (failure->at.file)
		position_format(&text, failure->at);
	buf_join(&text, ": ", buf_str(&failure->message));
	failure->message.len = 0;
	return arena_take(arena, &text);
}
