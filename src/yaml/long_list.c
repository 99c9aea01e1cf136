#include "yaml/long_list.h"

#include "base/limits.h"
#include "yaml/lines.h"

/* A shorter one is left whole, since its items may share anchors. */
#define SHORTEST MIB(1)

static size_t next_line(struct str text, size_t at)
{
	return smaller(str_find(text, at, '\n') + 1, text.len);
}

/* Where the line of its first item starts, or the end. */
static size_t find_items(struct str text)
{
	size_t start = skip_to_token(text, 0);
	bool is_json = str_at(text, start) == '{';
	size_t second = next_line(text, start);
	size_t indent = is_json ? skip_spaces(text, second) - second : 0;

	if (str_at(text, start) == '-')
		return start;
	for (size_t at = 0; at < text.len; at = next_line(text, at))
		if (skip_spaces(text, at) - at == indent &&
		    str_is(str_trim(str_slice(text, at, next_line(text, at))),
			   is_json ? "\"items\": [" : "items:"))
			return next_line(text, at);
	return text.len;
}

/* Where the next line starts that is neither indented further, nor blank, nor a comment. */
static size_t end_of_item(struct str text, size_t start, size_t indent)
{
	size_t at = next_line(text, start);

	for (; at < text.len; at = next_line(text, at)) {
		size_t first = skip_spaces(text, at);
		char byte = str_at(text, first);

		if (first - at <= indent && !is_break(byte) && !is_any_of(byte, "#}"))
			break;
	}
	return at;
}

bool long_list_split(const struct chunk *chunk, chunk_handler handle, void *context,
		     struct failure *failure)
{
	struct str text = chunk->body;
	size_t at = text.len < SHORTEST ? text.len : find_items(text);
	size_t indent = skip_spaces(text, at) - at;
	char mark = str_at(text, at + indent);
	struct chunk item = { .at = chunk->at };

	if (!is_any_of(mark, "-{"))
		return handle(context, chunk, failure);
	item.at.line += (uint32_t)str_count(str_slice(text, 0, at), '\n');
	while (skip_spaces(text, at) - at == indent && str_at(text, at + indent) == mark) {
		struct str lines = str_slice(text, at, end_of_item(text, at, indent));

		item.body = lines;
		while (mark == '{' && item.body.len && !str_ends(item.body, "}"))
			item.body.len--;
		if (!handle(context, &item, failure))
			return false;
		item.at.line += (uint32_t)str_count(lines, '\n');
		at += lines.len;
	}
	return !is_any_of(str_at(text, skip_spaces(text, at)), "-{") ||
	       FAIL(failure, item.at, "this item is indented otherwise than those before it");
}
