#include "render/redact.h"

#include "evidence/words.h"
#include "release/inputs.h"

#include <ctype.h>

/* In letters and digits. To hide "1" or "on" everywhere would only spoil the message. */
enum { SHORTEST_HIDDEN = 4, SHORTEST_INSIDE_A_WORD = 8 };

#define HIDDEN "***"

struct secrets {
	VEC(struct str) lines;
	struct arena *arena;
};

/* Which values of a tree are hidden. */
enum scope_of_secrets { ALL_VALUES, ALL_BUT_NAMES, CREDENTIALS };

static bool is_letter(char byte)
{
	return isalnum((unsigned char)byte) || byte < 0;
}

static void learn(struct secrets *secrets, const struct value *value, enum scope_of_secrets scope);

/* A text may be YAML itself, as inline values and patches are. */
static void learn_text(struct secrets *secrets, struct str text, enum scope_of_secrets scope)
{
	struct failure is_no_yaml = { 0 };
	const struct value *inner = NULL;

	if (str_contains(text, ":"))
		value_parse(text, NOWHERE, secrets->arena, &inner, &is_no_yaml);
	buf_free(&is_no_yaml.message);
	if (value_first(inner))
		learn(secrets, inner, scope);
	VEC_PUSH(&secrets->lines, str_trim(text));
	for (struct str line; str_split(&text, '\n', &line);) {
		size_t sign = smaller(str_find(line, 0, ':'), str_find(line, 0, '='));

		VEC_PUSH(&secrets->lines, str_trim(line));
		if (!value_first(inner) && sign < line.len && !str_contains(line, "://"))
			VEC_PUSH(&secrets->lines, str_trim(str_slice(line, sign + 1, line.len)));
	}
}

static void learn(struct secrets *secrets, const struct value *value, enum scope_of_secrets scope)
{
	VALUE_EACH(member, value) {
		struct str key = str_of(member->key);

		if (scope == CREDENTIALS &&
		    (words_in_name(key, NAME_OF_CREDENTIAL) || str_is_among(key, "env value")))
			learn(secrets, member, ALL_VALUES);
		else if (scope != ALL_BUT_NAMES ||
			 !str_is_among(key,
				       "apiVersion kind name namespace op path target components"))
			learn(secrets, member, scope);
	}
	if (scope != CREDENTIALS && value_type(value) >= VALUE_NUMBER &&
	    !str_is_among(value->text, "true false null"))
		learn_text(secrets, value->text, scope);
}

/* A program that quotes a text escapes or drops what is not a letter. */
static size_t skip_to_letter(struct str text, size_t at)
{
	while (at < text.len && !is_letter(text.ptr[at])) {
		char next = str_at(text, at + 1);

		if (text.ptr[at] == '\\' && is_any_of(next, "nrtux"))
			at += next == 'u' ? strlen("uXXXX") : next == 'x' ? strlen("xXX") : 1;
		at++;
	}
	return smaller(at, text.len);
}

static bool starts_word(struct str text, size_t at)
{
	for (size_t back = 1; back <= smaller(at, strlen("\\uXXXX")); back++)
		if (!is_letter(text.ptr[at - back]))
			return skip_to_letter(text, at - back) == at;
	return !at;
}

/* How much of the message, from `start` on, has the secret's letters. */
static size_t match_letters(struct str message, size_t start, struct str secret)
{
	size_t end = start, count = 0, own = skip_to_letter(secret, 0);

	for (size_t at = start; own < secret.len && str_at(message, at) == secret.ptr[own];
	     count++) {
		end = at + 1;
		at = skip_to_letter(message, end);
		own = skip_to_letter(secret, own + 1);
	}

	/* Go's YAML shows only the start of a long value. */
	bool is_cut = str_contains(str_slice(message, end, skip_to_letter(message, end)), "...");
	bool is_word = starts_word(message, start) && !is_letter(str_at(message, end));

	if ((own < secret.len && !is_cut) ||
	    count < (is_word ? SHORTEST_HIDDEN : SHORTEST_INSIDE_A_WORD))
		return 0;
	return end - start;
}

/* The user and password, or the query, of a URL that starts before `start`. */
static size_t match_url(struct str message, size_t start)
{
	struct str before = str_slice(message, 0, start);
	size_t word = start, end = start, length = 0;

	if (!str_ends(before, "://") && !str_ends(before, "?"))
		return 0;
	while (word && message.ptr[word - 1] != ' ')
		word--;
	for (; end < message.len && !is_any_of(message.ptr[end], " \""); end++)
		if (message.ptr[end] == '@' && str_find(message, start, '/') > end)
			length = end - start;
	if (str_ends(before, "?"))
		return str_contains(str_slice(message, word, start), "/") ? end - start : 0;
	return length;
}

static void hide(struct secrets *secrets, struct failure *failure)
{
	struct str message = buf_str(&failure->message);
	struct buf out = { 0 };

	for (size_t at = 0; at < message.len;) {
		size_t longest = match_url(message, at);

		VEC_EACH(line, &secrets->lines) {
			size_t length = match_letters(message, at, *line);

			/* If it stands there as it is, its punctuation goes too. */
			if (line->len > SHORTEST_HIDDEN && line->len <= message.len - at &&
			    (length || !is_letter(*line->ptr)) &&
			    str_equal(str_slice(message, at, at + line->len), *line))
				length = line->len;
			longest = length > longest ? length : longest;
		}
		if (longest)
			buf_puts(&out, HIDDEN);
		else
			buf_putc(&out, message.ptr[at]);
		at += longest ? longest : 1;
	}
	free(secrets->lines.items);
	buf_free(&failure->message);
	failure->message = out;
}

void redact_values(const struct value *values, struct arena *arena, struct failure *failure)
{
	struct secrets secrets = { .arena = arena };

	learn(&secrets, values, ALL_VALUES);
	hide(&secrets, failure);
}

static void learn_values_files(struct secrets *secrets, const struct request *request)
{
	struct failure unused = { 0 };
	const struct value *values;

	VEC_EACH(argument, &request->argv)
		if (same_text(*argument, "--values") && str_starts(str_of(argument[1]), "/") &&
		    inputs_read_value(argument[1], NULL, secrets->arena, &values, &unused))
			learn(secrets, values, CREDENTIALS);
	buf_free(&unused.message);
}

void redact_failure(const struct request *request, struct failure *failure)
{
	struct secrets secrets = { .arena = request->repository.arena };

	VEC_EACH(pair, &request->chart.set)
		learn(&secrets, value_of_text(str_of(pair->value), secrets.arena), ALL_VALUES);
	VEC_EACH(pair, &request->chart.set_string)
		learn(&secrets, value_of_text(str_of(pair->value), secrets.arena), ALL_VALUES);
	for (const struct variable *each = request->variables; each; each = each->next)
		if (str_starts(str_of(each->name), "ARGOCD_ENV_"))
			learn_text(&secrets, str_of(each->value), ALL_VALUES);
	learn_text(&secrets, str_of(request->chart.values), ALL_VALUES);
	learn(&secrets, request->kustomize.edits, ALL_BUT_NAMES);
	learn_values_files(&secrets, request);
	hide(&secrets, failure);
}
