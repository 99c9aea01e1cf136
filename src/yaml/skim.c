/*
 * Most bytes of a render are the schemas of CRDs, which seldom concern a pass. If one is written in
 * the plain block style that generators use, it is checked here, and libfyaml sees one scalar
 * instead. At anything else this gives up and leaves no trace, so it refuses nothing itself.
 */
#include "yaml/lines.h"
#include "yaml/scanner.h"

#include <ctype.h>

/* Both are well within what the parsers take. */
enum { LONGEST_KEY = 256, DEEPEST = 100 };
/* What JSON adds: a bracket and a comma; two quotes and a comma. */
enum { COLLECTION_GROWTH = 2, STRING_GROWTH = 3 };

struct skim {
	struct scanner *s;
	size_t base; /* the scanner's depth at the schema's key */
	size_t nodes, json_growth, least_json;
	bool is_sequence[DEEPEST + 1];
	bool wants_value; /* the last line ended in a key */
};

static bool ends_line(const struct scanner *s)
{
	return str_at(s->text, s->at) == '\n';
}

static bool is_dash(const struct scanner *s)
{
	return str_at(s->text, s->at) == '-' && str_at(s->text, s->at + 1) == ' ';
}

static bool open_collection(struct skim *k, bool is_sequence)
{
	struct scanner *s = k->s;

	if (s->depth >= DEEPEST)
		return false;
	s->indents[++s->depth] = (long)(s->at - s->line);
	k->is_sequence[s->depth] = is_sequence;
	k->json_growth += COLLECTION_GROWTH;
	k->least_json += COLLECTION_GROWTH;
	k->nodes++;
	return true;
}

/* Anything else may be a number, a boolean or null, which JSON writes in its own way. */
static bool is_surely_string(struct str plain)
{
	static const char *const words[] = { "yes", "off", "true", "null", "false" };

	ARRAY_EACH(word, words)
		if (plain.len <= strlen("false") && (plain.ptr[0] | ' ') == **word &&
		    str_is_nocase(plain, *word))
			return false;
	return plain.len > strlen("no") && isalpha((unsigned char)plain.ptr[0]);
}

/* Most keys are letters alone, which need none of the care of scan_plain(). */
static bool skip_simple_key(struct scanner *s)
{
	if (s->at + sizeof(byte_vector) >= s->text.len)
		return false;

	byte_vector lower = vector_load(s->text.ptr + s->at) | ' ';
	byte_vector others = (lower < 'a') | (lower > 'z');
	size_t len = vector_any(others) ? vector_first(others) : 0;

	if (!len || s->text.ptr[s->at + len] != ':' || !is_space(s->text.ptr[s->at + len + 1]))
		return false;
	s->result->bulk.literal += len;
	s->at += len;
	return true;
}

static bool skim_plain(struct skim *k)
{
	struct scanner *s = k->s;
	size_t start = s->at, literal = s->result->bulk.literal;

	if (!skip_simple_key(s))
		scan_plain(s);
	if (is_surely_string(str_slice(s->text, start, s->at))) {
		k->json_growth += STRING_GROWTH;
		k->least_json += s->result->bulk.literal - literal + STRING_GROWTH;
	} else {
		k->json_growth += MOST_JSON_GROWTH;
	}
	return true;
}

static bool skim_scalar(struct skim *k)
{
	struct scanner *s = k->s;
	char first = str_at(s->text, s->at), second = str_at(s->text, s->at + 1);

	k->nodes++;
	if (isalnum((unsigned char)first) || is_any_of(first, "^$./(_=+~\\") ||
	    (first == '-' && isalnum((unsigned char)second)))
		return skim_plain(k);
	k->json_growth += STRING_GROWTH;
	if (first == '"' || first == '\'')
		return scan_quoted(s);
	if ((first == '[' && second == ']') || (first == '{' && second == '}')) {
		s->at += 2;
		return ends_line(s);
	}

	size_t literal = s->result->bulk.literal;
	bool is_block = (first == '|' || first == '>') && scan_block(s);

	k->least_json += s->result->bulk.literal - literal;
	return is_block && ends_line(s);
}

static bool is_key_end(const struct scanner *s, size_t start)
{
	return str_at(s->text, s->at) == ':' && s->line <= start && s->at - start < LONGEST_KEY;
}

/* The API server drops most of these from a schema, so a pass has to see them. */
static bool is_empty_or_false(struct str key, struct str value)
{
	return value.len <= strlen("false") && !str_is(value, "array") &&
	       str_is_among(value, "[] {} \"\" '' false False FALSE no No NO off Off OFF n N") &&
	       !str_is_among(key, "default example additionalProperties items");
}

/* From a key's colon to the end of its value, if that starts on this line. */
static bool skim_value(struct skim *k, struct str key)
{
	struct scanner *s = k->s;
	size_t start = ++s->at + 1;

	k->wants_value = ends_line(s);
	k->nodes += k->wants_value;
	return k->wants_value ||
	       (str_at(s->text, s->at++) == ' ' && skim_scalar(k) && ends_line(s) &&
		!is_empty_or_false(key, str_trim(str_slice(s->text, start, s->at))));
}

/* Opens or finds the collection that this line belongs to. */
static bool place_line(struct skim *k, long column, bool has_dash)
{
	struct scanner *s = k->s;

	if (k->wants_value &&
	    (column > s->indents[s->depth] || (column == s->indents[s->depth] && has_dash)))
		return open_collection(k, has_dash);
	k->json_growth += k->wants_value ? MOST_JSON_GROWTH : 0;
	while (s->indents[s->depth] > column ||
	       (s->indents[s->depth] == column && k->is_sequence[s->depth] && !has_dash))
		s->depth--;
	return s->indents[s->depth] == column && k->is_sequence[s->depth] == has_dash;
}

static bool skim_line(struct skim *k)
{
	struct scanner *s = k->s;
	bool has_dash = is_dash(s);

	if (!place_line(k, (long)(s->at - s->line), has_dash))
		return false;
	s->at += has_dash ? 2 : 0;
	k->wants_value = false;

	size_t start = s->at;

	if (!skim_scalar(k))
		return false;
	if (!is_key_end(s, start))
		return has_dash && ends_line(s);

	size_t colon = s->at;

	s->at = start;
	if (has_dash && !open_collection(k, false))
		return false;
	s->at = colon;
	return skim_value(k, str_slice(s->text, start, colon));
}

/* Gives where the schema's last scalar ends, or 0. */
static size_t skim_lines(struct skim *k)
{
	struct scanner *s = k->s;

	for (size_t end = 0;; end = s->at) {
		size_t line = s->line, at = s->at;

		do {
			s->line = s->at + 1;
			s->at = skip_spaces(s->text, s->line);
		} while (ends_line(s));
		if (s->at == s->text.len || (long)(s->at - s->line) <= s->indents[k->base]) {
			/* After a comment the schema may go on. */
			bool is_over = s->at == s->text.len ||
				       isalpha((unsigned char)s->text.ptr[s->at]) || is_dash(s);

			s->line = line;
			s->at = at;
			return is_over && !k->wants_value ? end : 0;
		}
		if (!skim_line(k))
			return 0;
	}
}

void skim_schema(struct scanner *s)
{
	if (!ends_line(s) || s->depth >= DEEPEST || s->unicode_break < s->text.len)
		return;

	struct scan *real = s->result, trial = { .bulk = real->bulk, .is_trial = true };
	struct skim k = { s, s->depth, .wants_value = true };
	size_t at = s->at, line = s->line, start = skip_to_token(s->text, at);

	s->result = &trial;

	size_t end = skim_lines(&k);

	s->result = real;
	s->depth = k.base;
	free(trial.blocks.items);
	if (!end || s->tokens + k.nodes > LIMIT_DOCUMENT_VALUES / 2) {
		s->at = at;
		s->line = line;
		return;
	}
	s->tokens += k.nodes;
	real->bulk = trial.bulk;
	real->bulk.skimmed += k.json_growth;
	real->bulk.skimmed_least += k.least_json;
	repairs_replace(&real->repairs, start, end, "x");
	tally_add(&real->tally, start, end);
}
