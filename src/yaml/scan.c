#include "yaml/characters.h"
#include "yaml/lines.h"
#include "yaml/scanner.h"

#include "base/utf8.h"

#include <ctype.h>

/* libfyaml keeps every token of a flow collection's line, at 100 times its size. */
enum { LONGEST_FLOW_LINE = 4096 };

static void repair(struct scanner *s, size_t start, size_t end, const char *text)
{
	repairs_replace(&s->result->repairs, start, end, text);
}

static long column(const struct scanner *s)
{
	return (long)(s->at - s->line);
}

static void start_line(struct scanner *s)
{
	s->line = ++s->at;
	if (!s->flow_depth) {
		s->key_allowed = true;
		s->key_column = -1;
	}
}

static bool skip_tabs(struct scanner *s)
{
	size_t end = skip_blanks(s->text, s->at);
	char next = str_at(s->text, end);

	if (!s->flow_depth && !is_break(next) && next != '#' &&
	    skip_spaces(s->text, s->line) == s->at)
		return scanner_fail(s, s->at, SCAN_TAB_INDENTS);
	if (!s->flow_depth && s->key_allowed &&
	    !(s->follows_plain && column(s) > s->indents[s->depth]))
		s->result->has_stray_tab = true;
	for (; s->at < end; s->at++)
		repair(s, s->at, s->at + 1, " ");
	return true;
}

static bool skip_separation(struct scanner *s)
{
	for (;;) {
		s->at = skip_spaces(s->text, s->at);
		if ((unsigned char)str_at(s->text, s->at) > '#')
			return true;
		switch (str_at(s->text, s->at)) {
		case '\n':
			start_line(s);
			break;
		case '\r':
			s->at++;
			break;
		case '\t':
			if (!skip_tabs(s))
				return false;
			break;
		case '#':
			/* Go needs no space before a comment that follows a quote or bracket. */
			if (s->at > s->line && !is_blank(s->text.ptr[s->at - 1]))
				repair(s, s->at, s->at + 1, " #");
			s->at = line_end(s->text, s->at);
			s->follows_plain = false;
			break;
		default:
			return true;
		}
	}
}

static bool within_nesting(struct scanner *s)
{
	return s->depth + s->flow_depth <= LIMIT_NESTING || scanner_fail(s, s->at, SCAN_TOO_DEEP);
}

static bool open_block(struct scanner *s, long at_column)
{
	if (s->indents[s->depth] < at_column)
		s->indents[++s->depth] = at_column;
	return within_nesting(s);
}

static void start_node(struct scanner *s)
{
	if (!s->flow_depth && s->key_allowed) {
		s->key_column = column(s);
		if (s->key_column == s->indents[s->depth])
			s->unfinished_key = s->at + 1;
	}
	s->key_allowed = false;
}

/* libfyaml rejects an empty item in a sequence that is not indented under its key. */
static bool scan_dash(struct scanner *s)
{
	if (s->flow_depth)
		return scanner_fail(s, s->at, "a list item with a dash cannot be inside brackets");

	size_t next = skip_to_token(s->text, s->at + 1);
	size_t next_line = line_start(s->text, next);
	long dash_column = column(s);

	s->at++;
	if (next == s->text.len || (next_line > s->line && (long)(next - next_line) <= dash_column))
		repair(s, s->at, s->at, " ~");
	s->key_allowed = true;
	s->key_column = -1;
	return open_block(s, dash_column);
}

static bool scan_key_or_value_indicator(struct scanner *s)
{
	bool ends_key = s->text.ptr[s->at] == ':' && s->key_column >= 0;
	long at_column = ends_key ? s->key_column : column(s);

	s->at++;
	if (s->flow_depth)
		return true;
	s->unfinished_key = 0;
	s->key_allowed = !ends_key;
	s->key_column = -1;
	return open_block(s, at_column);
}

static void scan_comma(struct scanner *s)
{
	s->at++;
	if (s->flow_depth && s->at - s->line > LONGEST_FLOW_LINE &&
	    s->at - s->last_wrap > LONGEST_FLOW_LINE) {
		repair(s, s->at, s->at, "\n ");
		s->last_wrap = s->at;
	}
}

static bool scan_anchor_or_alias(struct scanner *s)
{
	size_t start = s->at++;
	char next;

	while (next = str_at(s->text, s->at),
	       isalnum((unsigned char)next) || next == '-' || next == '_')
		s->at++;
	if (s->at == start + 1 || !(is_space(next) || strchr(":,]}", next)))
		return scanner_fail(
			s, start,
			"a value that starts with * or & must be quoted, unless it is an "
			"alias or anchor named with letters, digits, - and _");
	if (s->text.ptr[start] == '*')
		tally_add(&s->result->tally, start, s->at);
	/* To libfyaml the colon would be part of the name. */
	if (next == ':')
		repair(s, s->at, s->at, " ");
	return true;
}

static void scan_tag(struct scanner *s)
{
	while (!is_space(str_at(s->text, s->at)))
		s->at++;
}

static bool line_starts(const struct scanner *s, const char *prefix)
{
	return s->at == s->line && str_starts(str_slice(s->text, s->at, s->text.len), prefix);
}

/* Go reads no further than `...`, so anything after it would be silently lost. */
static bool scan_document_end(struct scanner *s)
{
	size_t next = skip_to_token(s->text, s->at + 3);

	if (next < s->text.len)
		return scanner_fail(s, next, "text after \"...\" needs a \"---\" line before it");
	repair(s, s->at, s->text.len, "\n");
	s->at = s->text.len;
	return true;
}

static bool scan_node(struct scanner *s, char first)
{
	start_node(s);
	switch (first) {
	case '[':
	case '{':
		s->is_json |= s->tokens == 1 && !s->depth;
		s->flow_depth++;
		s->at++;
		return within_nesting(s);
	case '&':
	case '*':
		return scan_anchor_or_alias(s);
	case '!':
		scan_tag(s);
		return true;
	case '"':
	case '\'':
		return scan_quoted(s);
	case '|':
	case '>':
		if (!s->flow_depth)
			return scan_block(s);
		/* fall through */
	case '%':
	case '@':
	case '`':
		return scanner_fail(s, s->at,
				    "a value that starts with this character must be quoted");
	default:
		s->follows_plain = true;
		return scan_plain(s);
	}
}

/* The commonest token by far. If it is a key, its colon is taken at once. */
static bool scan_word(struct scanner *s)
{
	size_t line = s->line, start = s->at;

	start_node(s);
	scan_plain(s);
	s->follows_plain = s->line != line || str_at(s->text, s->at) != ':';
	if (s->follows_plain)
		return true;

	bool is_schema = s->skims && !s->flow_depth && s->key_column == (long)(start - line) &&
			 str_is(str_slice(s->text, start, s->at), "openAPIV3Schema");

	if (!scan_key_or_value_indicator(s))
		return false;
	if (is_schema)
		skim_schema(s);
	return true;
}

static bool scan_token(struct scanner *s)
{
	char first = s->text.ptr[s->at];
	bool stands_alone = is_space(str_at(s->text, s->at + 1));

	s->follows_plain = false;
	while (!s->flow_depth && s->indents[s->depth] > column(s))
		s->depth--;
	/* Go takes this for the mark of a key, and libfyaml for text. */
	if (first == '?' && s->flow_depth && !stands_alone)
		repair(s, s->at + 1, s->at + 1, " ");
	if (first == ',') {
		scan_comma(s);
		return true;
	}
	if (first == ']' || first == '}') {
		s->flow_depth -= s->flow_depth > 0;
		s->at++;
		return true;
	}
	if ((first == ':' || first == '?') && (stands_alone || s->flow_depth))
		return scan_key_or_value_indicator(s);
	/* A dash is no value of its own, unless it starts a list or an empty item. */
	s->tokens += first != '-' || !stands_alone ||
		     is_any_of(str_at(s->text, skip_to_token(s->text, s->at + 1)), "-");
	if (s->tokens > LIMIT_DOCUMENT_VALUES)
		return scanner_fail(s, s->at, SCAN_TOO_MANY_VALUES);
	if (first >= 'a' && first <= 'z')
		return scan_word(s);
	if (first == '-' && stands_alone)
		return scan_dash(s);
	if (first == '.' && line_starts(s, "...") && is_space(str_at(s->text, s->at + 3)))
		return scan_document_end(s);
	/* The splitter has taken one marker, and would take this for another in a second pass. */
	if (first == '-' && line_starts(s, "---"))
		return scanner_fail(s, s->at, "a second \"---\" on one line");
	if (first == UTF8_BOM[0] && line_starts(s, UTF8_BOM))
		return scanner_fail(s, s->at,
				    "a byte order mark inside a document; join files with \"---\"");
	return scan_node(s, first);
}

static bool scan_tokens(struct scanner *s)
{
	for (;;) {
		if (!skip_separation(s))
			return false;
		if (s->unicode_break < s->at)
			return scanner_fail(
				s, s->unicode_break,
				"Helm and kubectl end the line at this invisible Unicode "
				"character; remove it, or put it in quotes");
		/* libfyaml would take it for the value of the key above. */
		if (s->unfinished_key && (s->line >= s->unfinished_key || s->at == s->text.len))
			return scanner_fail(s, s->unfinished_key - 1,
					    "expected \"key: value\" here; is the text cut off, or "
					    "indented too little?");
		if (s->at == s->text.len)
			return !s->flow_depth ||
			       scanner_fail(s, s->flow_start, "this bracket is never closed");
		if (!s->flow_depth)
			s->flow_start = s->at;
		if (!scan_token(s))
			return false;
	}
}

bool scan_document(struct scan *scan, struct str text, bool skims)
{
	struct scanner scanner = { .result = scan,
				   .text = text,
				   .indents = { -1 },
				   .key_column = -1,
				   .key_allowed = true,
				   .skims = skims };

	*scan = (struct scan){ .repairs.original = text };
	scan->problem = characters_check(text, &scan->problem_at, &scanner.unicode_break);
	return !scan->problem && scan_tokens(&scanner);
}

void scan_free(struct scan *scan)
{
	repairs_free(&scan->repairs);
	free(scan->blocks.items);
}
