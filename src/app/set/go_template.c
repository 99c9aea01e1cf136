#include "app/go_template.h"

#include "base/limits.h"

#include <ctype.h>

static const char only_helm_has[] =
	"fromJsonArray fromToml getHostByName include lookup mustToToml mustToYaml required toToml "
	"toYamlPretty";
static const char cannot_be_reworded[] = "block define slugify template tpl";
static const char keywords[] = "else end if range with";
static const char *const map_readers = "dig get index pluck";

/* Each takes the place of a function. `after` follows its arguments. See render/evaluator.yaml. */
static const struct replacement {
	const char *name, *instead, *after;
} replacements[] = {
	{ "normalize", "include \"normalize\"", "" },
	{ "fromJson", "mustFromJson", "" },
	{ "fromYaml", "include \"map\"", " | fromYaml " },
	{ "fromYamlArray", "include \"list\"", " | fromYamlArray " },
};

struct reader {
	struct str text;
	size_t at;
	const struct value *row;
	enum missing_key missing_key;
	bool has_null, has_text_labels, has_text_values; /* in the row */
	struct str keyword;				 /* of this action */
	bool is_conditional, becomes_conditional;	 /* what is read may not be evaluated */
	bool misses_key;
	struct buf out;
	struct failure *failure;
};

/* A function and its arguments, up to the next "|". */
struct command {
	struct str function;
	size_t function_at; /* in the output */
	const char *after;
};

static void note_types(struct reader *reader, const struct value *value)
{
	VALUE_EACH(member, value) {
		reader->has_null |= member->type == VALUE_NULL;
		if (member->is_text_map && same_text(member->key, "values"))
			reader->has_text_values = true;
		else
			reader->has_text_labels |= member->is_text_map;
		note_types(reader, member);
	}
}

static struct str rest_of(const struct reader *reader)
{
	return str_slice(reader->text, reader->at, reader->text.len);
}

static void copy(struct reader *reader, size_t len)
{
	len = smaller(len, reader->text.len - reader->at);
	buf_add(&reader->out, str_slice(rest_of(reader), 0, len));
	reader->at += len;
}

static void copy_through(struct reader *reader, const char *end)
{
	while (reader->at < reader->text.len && !str_starts(rest_of(reader), end))
		copy(reader, 1);
	copy(reader, strlen(end));
}

static bool is_in_name(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || byte < 0;
}

static struct str name_at(const struct reader *reader, size_t start)
{
	size_t end = start;

	while (is_in_name(str_at(reader->text, end)))
		end++;
	return str_slice(reader->text, start, end);
}

static bool is_at_field(const struct reader *reader)
{
	char first = str_at(reader->text, reader->at + 1);

	return str_starts(rest_of(reader), ".") && is_in_name(first) &&
	       !isdigit((unsigned char)first);
}

/* Puts `before` and `after` around the output from `start` on. */
static void wrap(struct reader *reader, size_t start, const char *before, const char *after)
{
	size_t len = strlen(before), moved = reader->out.len - start;

	buf_repeat(&reader->out, ' ', len);
	memmove(reader->out.data + start + len, reader->out.data + start, moved);
	for (size_t i = 0; i < len; i++)
		reader->out.data[start + i] = before[i];
	buf_puts(&reader->out, after);
}

/*
 * In Helm a missing key is a nil, whose fields are errors; in brackets it has no value, as in
 * Argo CD. But so would a null, for which Argo CD does fail.
 */
static void add_field(struct reader *reader, size_t start, struct str name)
{
	bool is_of_dot = str_is(str_slice(buf_str(&reader->out), start, reader->out.len), ".");

	if (reader->missing_key == MISSING_IS_ERROR) {
		wrap(reader, start, "(pick ", "");
		buf_printf(&reader->out,
			   " \"%.*s\" | values | chunk 1 | first | required \"" NO_SUCH_KEY
			   "%.*s\" | first)",
			   STR_ARG(name), STR_ARG(name));
		return;
	}
	buf_printf(&reader->out, "%s%.*s", is_of_dot ? "" : ".", STR_ARG(name));
	if (reader->missing_key == MISSING_IS_NO_VALUE && !reader->has_null)
		wrap(reader, start, "(", ")");
}

static bool skip_text_map(const struct reader *reader)
{
	return SKIP(
		reader->failure,
		"a template uses a cluster's labels or annotations, or a generator's values, in "
		"a way that Helm would evaluate differently");
}

/* A map[string]string gives "" for a missing key, and Sprig's functions for maps refuse it. */
static bool check_text_map(struct reader *reader, const struct command *command, size_t start,
			   struct str fields)
{
	bool is_map = (reader->has_text_values && str_is(fields, ".values")) ||
		      (reader->has_text_labels && (str_ends(fields, ".metadata.labels") ||
						   str_ends(fields, ".metadata.annotations")));
	struct str next = str_trim(rest_of(reader));

	if (!is_map && !(reader->has_text_labels && str_ends(fields, ".metadata")))
		return true;
	if (is_map && str_is(command->function, "index")) {
		for (size_t i = 0; i < strlen("index"); i++)
			reader->out.data[command->function_at + i] = "get  "[i];
		wrap(reader, start, "(required \"" NO_SUCH_KEY "labels\" ", ")");
		return true;
	}
	if (command->function.len)
		return str_is_among(command->function, "and empty len not or toJson toYaml") ||
		       (!is_map && str_is(command->function, "hasKey")) || skip_text_map(reader);
	if (str_starts(next, "|"))
		return str_starts(str_trim(str_slice(next, 1, next.len)), "to") ||
		       skip_text_map(reader);
	return str_is_among(reader->keyword, "if range") || skip_text_map(reader);
}

/* The receiver is in the output from `start` on. `value` is the row if it is that, or else NULL. */
static bool read_fields(struct reader *reader, const struct command *command, size_t start,
			const struct value *value)
{
	size_t first = reader->at;

	while (is_at_field(reader)) {
		struct str name = name_at(reader, reader->at + 1);
		const struct value *holder = value;

		reader->at += 1 + name.len;
		add_field(reader, start, name);
		value = NULL;
		VALUE_EACH(member, holder)
			if (member->key && str_is(name, member->key))
				value = member;
		reader->misses_key |= holder && !value && !reader->is_conditional;
	}
	reader->is_conditional |= reader->becomes_conditional;
	return check_text_map(reader, command, start, str_slice(reader->text, first, reader->at));
}

static bool read_string(struct reader *reader, const struct command *command)
{
	size_t start = reader->at, end = start + 1;
	char quote = reader->text.ptr[start];

	while (end < reader->text.len && reader->text.ptr[end] != quote)
		end += reader->text.ptr[end] == '\\' && quote != '`' ? 2 : 1;
	copy(reader, end + 1 - start);
	reader->is_conditional |= reader->becomes_conditional;

	struct str inside = str_slice(reader->text, start + 1, smaller(end, reader->text.len));

	return !str_is_among(command->function, map_readers) ||
	       !((reader->has_text_values && str_is(inside, "values")) ||
		 (reader->has_text_labels && str_is(inside, "metadata"))) ||
	       skip_text_map(reader);
}

static bool read_word(struct reader *reader, struct command *command)
{
	struct str word = name_at(reader, reader->at);

	if (str_is_among(word, only_helm_has))
		return FAIL(reader->failure, NOWHERE,
			    "a template calls %.*s, which Argo CD does not have", STR_ARG(word));
	if (str_is_among(word, cannot_be_reworded))
		return SKIP(reader->failure,
			    "a template uses %.*s, which Helm cannot evaluate as "
			    "Argo CD does",
			    STR_ARG(word));
	reader->becomes_conditional |= str_is_among(word, "and or if range with");
	if (str_is_among(word, keywords))
		reader->keyword = word;
	else if (!command->function.len)
		*command = (struct command){ word, reader->out.len, "" };
	ARRAY_EACH(each, replacements) {
		if (!str_is(word, each->name))
			continue;
		buf_puts(&reader->out, each->instead);
		command->after = each->after;
		reader->at += word.len;
		return true;
	}
	copy(reader, word.len);
	return true;
}

static bool read_pipeline(struct reader *reader, unsigned depth);

static bool read_operand(struct reader *reader, struct command *command, unsigned depth)
{
	char first = reader->text.ptr[reader->at];
	size_t start = reader->out.len;

	if (is_any_of(first, "\"'`"))
		return read_string(reader, command);
	if (is_at_field(reader)) {
		buf_putc(&reader->out, '.');
		return read_fields(reader, command, start, reader->row);
	}
	if (first == '$') {
		size_t len = name_at(reader, reader->at + 1).len;

		copy(reader, 1 + len);
		return !is_at_field(reader) ||
		       read_fields(reader, command, start, len ? NULL : reader->row);
	}
	if (first == '(') {
		copy(reader, 1);
		if (!read_pipeline(reader, depth + 1))
			return false;
		copy(reader, str_starts(rest_of(reader), ")"));
		return read_fields(reader, command, start, NULL);
	}
	if (is_in_name(first) && !isdigit((unsigned char)first))
		return read_word(reader, command);
	copy(reader, is_in_name(first) ? name_at(reader, reader->at).len : 1);
	return true;
}

/* Up to the bracket or the braces that close it. A mistake in it is left for Helm to find. */
static bool read_pipeline(struct reader *reader, unsigned depth)
{
	struct command command = { str_of(""), .after = "" };

	if (depth > LIMIT_NESTING)
		return FAIL(reader->failure, NOWHERE, "a template exceeds the limit of %d levels",
			    LIMIT_NESTING);
	for (;;) {
		struct str rest = rest_of(reader);
		bool ends = !rest.len || str_starts(rest, "}}") || (depth && *rest.ptr == ')') ||
			    (isspace((unsigned char)*rest.ptr) &&
			     str_starts(str_slice(rest, 1, rest.len), "-}}"));

		if (ends || *rest.ptr == '|') {
			buf_puts(&reader->out, command.after);
			command = (struct command){ str_of(""), .after = "" };
		}
		if (ends)
			return true;
		if (!read_operand(reader, &command, depth))
			return false;
	}
}

static bool read_template(struct reader *reader)
{
	for (copy_through(reader, "{{"); reader->at < reader->text.len;
	     copy_through(reader, "{{")) {
		struct str rest = rest_of(reader);
		size_t trim = *rest.ptr == '-' && isspace((unsigned char)str_at(rest, 1)) ? 2 : 0;

		copy(reader, trim);
		reader->keyword = str_of("");
		if (str_starts(rest_of(reader), "/*"))
			copy_through(reader, "*/");
		else if (!read_pipeline(reader, 0))
			return false;
		copy_through(reader, "}}");
		reader->is_conditional |= reader->becomes_conditional;
	}
	return true;
}

bool go_template_reword(struct str template, const struct value *row, enum missing_key missing_key,
			struct buf *out, struct failure *failure)
{
	struct reader reader = { template, .row = row, missing_key, .out = *out, failure };

	note_types(&reader, row);

	bool ok =
		missing_key == MISSING_IS_ZERO && (reader.has_text_labels || reader.has_text_values)
			? skip_text_map(&reader)
			: read_template(&reader);

	*out = reader.out;
	return ok;
}

bool go_template_misses_key(struct str template, const struct value *row)
{
	struct failure unused = { 0 };
	struct reader reader = { template, .row = row, .failure = &unused };

	read_template(&reader);
	buf_free(&reader.out);
	buf_free(&unused.message);
	return reader.misses_key;
}
