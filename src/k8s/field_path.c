#include "k8s/field_path.h"

#include "base/escape.h"

#include <ctype.h>

#define NAMED "~="
#define EVERY "~*"

enum { MOST_NAMED = 8 };

static void add_named(struct buf *path, struct str index, struct str name)
{
	struct buf escaped = { 0 };

	escape_pointer_key(&escaped, name);
	buf_printf(path, "/%.*s%s%s", STR_ARG(index), name.len ? NAMED : EVERY,
		   buf_text(&escaped) + 1);
	buf_free(&escaped);
}

void field_path_add_item(struct buf *path, size_t index, struct str name)
{
	struct buf number = { 0 };

	buf_printf(&number, "%zu", index);
	add_named(path, buf_str(&number), name);
	buf_free(&number);
}

bool field_path_next(struct str *rest, struct str *step)
{
	if (!rest->len)
		return false;

	size_t end = str_find(*rest, 1, '/');

	*step = str_slice(*rest, 1, end);
	*rest = str_slice(*rest, end, rest->len);
	return true;
}

static struct str index_of(struct str step)
{
	size_t end = 0;

	while (isdigit((unsigned char)str_at(step, end)))
		end++;
	return str_slice(step, 0, end);
}

static struct str after_index(struct str step)
{
	return str_slice(step, index_of(step).len, step.len);
}

bool field_step_is_item(struct str step)
{
	return field_path_has_item(step);
}

size_t field_step_index(struct str step)
{
	int64_t index = 0;

	str_to_int(index_of(step), &index);
	return (size_t)index;
}

void field_step_text(struct buf *out, struct str step)
{
	size_t at = field_step_is_item(step) ? index_of(step).len + strlen(NAMED) : 0;

	for (; at < step.len; at++) {
		if (step.ptr[at] == '~')
			buf_putc(out, str_at(step, ++at) == '1' ? '/' : '~');
		else
			buf_putc(out, step.ptr[at]);
	}
}

bool field_path_has_item(struct str path)
{
	return str_contains(path, NAMED) || str_contains(path, EVERY);
}

void field_path_to_pointer(struct buf *out, struct str path)
{
	for (struct str step; field_path_next(&path, &step);) {
		buf_putc(out, '/');
		buf_add(out, field_step_is_item(step) ? index_of(step) : step);
	}
}

void field_path_to_dotted(struct buf *out, struct str path)
{
	const char *dot = "";

	for (struct str step; field_path_next(&path, &step); dot = ".") {
		if (field_step_is_item(step)) {
			buf_printf(out, "[%zu]", field_step_index(step));
		} else {
			buf_puts(out, dot);
			field_step_text(out, step);
		}
	}
}

static void add_in_words(struct buf *out, struct str path)
{
	bool is_label = str_starts(path, "/metadata/labels/");
	struct buf text = { 0 };
	const char *dot = "";

	if (is_label || str_starts(path, "/metadata/annotations/")) {
		buf_puts(out, is_label ? "label " : "annotation ");
		path = str_slice(path, str_find(path, strlen("/metadata/"), '/'), path.len);
	}
	for (struct str step; field_path_next(&path, &step); dot = ".", text.len = 0) {
		field_step_text(&text, step);
		if (field_step_is_item(step) && !text.len)
			buf_printf(out, "[%zu]", field_step_index(step));
		else if (field_step_is_item(step) || (*dot && strpbrk(buf_text(&text), "./")))
			buf_printf(out, "[%s]", buf_text(&text));
		else
			buf_printf(out, "%s%s", dot, buf_text(&text));
	}
	buf_free(&text);
}

void field_paths_to_words(struct buf *out, struct str paths)
{
	size_t count = 0;

	for (struct str path; str_split(&paths, '\n', &path); count++) {
		if (count >= MOST_NAMED)
			continue;
		buf_puts(out, count ? ", " : "");
		add_in_words(out, path);
	}
	buf_end_list(out, count, MOST_NAMED);
}

void field_path_to_shape(struct buf *out, struct str path)
{
	for (struct str step; field_path_next(&path, &step);) {
		buf_putc(out, '/');
		buf_add(out,
			field_step_is_item(step) || !after_index(step).len ? str_of("*") : step);
	}
}

static enum coverage step_covers(struct str ignored, struct str step)
{
	if (!field_step_is_item(step))
		return str_equal(ignored, step) || str_ends(ignored, EVERY) ? COVERS : COVERS_NOT;
	if (str_ends(ignored, EVERY) || str_equal(after_index(ignored), after_index(step)))
		return COVERS;
	if (!str_equal(ignored, index_of(step)))
		return COVERS_NOT;
	return str_ends(step, EVERY) ? COVERS : COVERS_BY_INDEX;
}

enum coverage field_path_covers(struct str ignored, struct str path)
{
	enum coverage whole = COVERS;

	for (struct str wanted, step; whole && field_path_next(&ignored, &wanted);) {
		enum coverage one =
			field_path_next(&path, &step) ? step_covers(wanted, step) : COVERS_NOT;

		whole = one == COVERS ? whole : one;
	}
	return whole;
}

static size_t identifier_length(struct str text)
{
	size_t end = 0;

	while (isalnum((unsigned char)str_at(text, end)) || str_at(text, end) == '_')
		end++;
	return end;
}

static bool is_identifier(struct str key)
{
	return key.len && identifier_length(key) == key.len && !index_of(key).len;
}

void field_path_to_jq(struct buf *out, struct str path)
{
	struct buf text = { 0 };

	for (struct str step; field_path_next(&path, &step); text.len = 0) {
		field_step_text(&text, step);
		buf_puts(out, field_step_is_item(step) ? "[]?" : ".");
		if (field_step_is_item(step) && text.len) {
			buf_puts(out, " | select(.name == ");
			escape_quoted(out, buf_str(&text));
			buf_puts(out, path.len ? ") | " : ")");
		} else if (is_identifier(buf_str(&text))) {
			buf_add(out, buf_str(&text));
		} else if (!field_step_is_item(step)) {
			escape_quoted(out, buf_str(&text));
		}
	}
	buf_free(&text);
}

/* Each of these takes something off `rest`, with the spaces around it, if it is there. */
static bool take(struct str *rest, const char *text)
{
	if (!str_starts(*rest, text))
		return false;
	*rest = str_trim(str_slice(*rest, strlen(text), rest->len));
	return true;
}

static bool take_word(struct str *rest, struct buf *word)
{
	size_t end = identifier_length(*rest);

	word->len = 0;
	buf_add(word, str_slice(*rest, 0, end));
	if (str_at(*rest, 0) == '"') {
		for (end = 1; end < rest->len && rest->ptr[end] != '"'; end++) {
			end += rest->ptr[end] == '\\' && end + 1 < rest->len;
			buf_putc(word, rest->ptr[end]);
		}
		end += end < rest->len;
	}
	*rest = str_trim(str_slice(*rest, end, rest->len));
	return word->len;
}

/* What follows "[]". */
static bool take_selection(struct str *rest, struct buf *name)
{
	take(rest, "?");
	take(rest, "|");
	return !take(rest, "select(") ||
	       (take(rest, ".name") && take(rest, "==") && str_starts(*rest, "\"") &&
		take_word(rest, name) && take(rest, ")"));
}

static bool take_step(struct str *rest, struct buf *word, struct buf *path)
{
	bool has_dot = take(rest, "."), has_bracket = take(rest, "[");
	bool has_word = take_word(rest, word);

	if (has_bracket ? !take(rest, "]") : !(has_dot && has_word))
		return false;
	if (has_word)
		escape_pointer_key(path, buf_str(word));
	else if (take_selection(rest, word))
		add_named(path, str_of(""), buf_str(word));
	else
		return false;
	take(rest, "?");
	take(rest, "|");
	return true;
}

bool field_path_from_jq(struct str expression, struct buf *path)
{
	struct buf word = { 0 };
	bool ok = true;

	for (expression = str_trim(expression); ok && expression.len;)
		ok = take_step(&expression, &word, path);
	buf_free(&word);
	return ok && path->len;
}
