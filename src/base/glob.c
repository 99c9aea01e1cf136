#include "base/glob.h"

#include "base/buf.h"

#include <fnmatch.h>

bool glob_fits(const char *glob, const char *text)
{
	const char *close = strchr(glob, '{') ? strchr(strchr(glob, '{'), '}') : NULL;
	const char *open = close;
	struct buf one = { 0 };
	bool fits = false;

	if (!close)
		return !fnmatch(glob, text, 0);
	while (*open != '{')
		open--;
	for (struct str rest = { open + 1, (size_t)(close - open - 1) }, choice;
	     !fits && str_split(&rest, ',', &choice); one.len = 0) {
		buf_printf(&one, "%.*s%.*s%s", (int)(open - glob), glob, STR_ARG(choice),
			   close + 1);
		fits = glob_fits(buf_text(&one), text);
	}
	buf_free(&one);
	return fits;
}
