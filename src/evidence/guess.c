#include "evidence/guess.h"

#include "evidence/words.h"

#include <ctype.h>

const char *guess_plural(const struct resource *resource, struct arena *arena)
{
	struct buf plural = { 0 };

	if (resource->row->plural)
		return resource->row->plural;
	for (const char *letter = resource->kind.name; *letter; letter++)
		buf_putc(&plural, (char)tolower((unsigned char)*letter));

	struct str word = buf_str(&plural);
	bool hisses = str_ends(word, "ch") || str_ends(word, "sh") || str_ends(word, "s") ||
		      str_ends(word, "x");

	if (word.len > 1 && str_ends(word, "y") && !is_any_of(word.ptr[word.len - 2], "aeiou")) {
		plural.len--;
		buf_puts(&plural, "ie");
	} else if (hisses) {
		buf_putc(&plural, 'e');
	}
	buf_putc(&plural, 's');
	return arena_take(arena, &plural);
}

bool guess_cluster_scope(struct kind kind)
{
	return str_starts(str_of(kind.name), "Cluster") && !same_text(kind.name, "Cluster");
}

static bool is_digit_at(struct str text, size_t at)
{
	return isdigit((unsigned char)str_at(text, at));
}

/* From the first number that has a dot and another after it; or empty. */
static struct str dotted_number(struct str value)
{
	size_t start = 0;

	for (size_t at = 0; at < value.len; at++) {
		if (value.ptr[at] == '.' && start < at && is_digit_at(value, at + 1))
			return str_slice(value, start, value.len);
		if (!is_digit_at(value, at))
			start = at + 1;
	}
	return str_of("");
}

bool guess_is_version(struct str key, struct str value)
{
	return dotted_number(value).len || (value.len && words_in_name(key, NAME_OF_VERSION));
}

static bool has_letters_and_digits_of(struct str name, struct str part)
{
	struct buf plain[2] = { 0 };
	struct str texts[] = { name, part };

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		for (size_t at = 0; at < texts[i].len; at++)
			if (isalnum((unsigned char)texts[i].ptr[at]))
				buf_putc(&plain[i], texts[i].ptr[at]);

	bool has = strstr(buf_text(&plain[0]), buf_text(&plain[1]));

	ARRAY_EACH(each, plain)
		buf_free(each);
	return has;
}

bool guess_label_changes(struct str key, struct str value, const char *workload)
{
	enum { SHORTEST_COMMIT = 7 };
	struct str changing = dotted_number(value);
	bool is_commit = value.len >= SHORTEST_COMMIT && words_in_name(key, NAME_OF_REVISION);

	if (is_commit || guess_stamp(value))
		changing = value;
	return changing.len && !has_letters_and_digits_of(str_of(workload), changing);
}

static int two_digits(const char *digits)
{
	return (digits[0] - '0') * 10 + digits[1] - '0';
}

/* `digits` are a whole run of them, without the separators. */
static enum stamp stamp_of(struct str digits)
{
	const char *d = digits.ptr;

	if (digits.len == strlen("1700000000") && d[0] == '1' && d[1] >= '6')
		return STAMP_OF_TIME; /* In seconds since 1970. */
	if (digits.len < strlen("20260314") || digits.len > strlen("20260314092600") ||
	    !str_starts(digits, "20"))
		return NO_STAMP;

	int month = two_digits(d + 4), day = two_digits(d + 6);

	if (month < 1 || month > 12 || day < 1 || day > 31)
		return NO_STAMP;
	return digits.len >= strlen("202603140926") ? STAMP_OF_TIME : STAMP_OF_DATE;
}

enum stamp guess_stamp(struct str name)
{
	enum stamp found = NO_STAMP;

	for (size_t start = 0; !found && start < name.len; start++) {
		char digits[16];
		size_t len = 0;

		if (!is_digit_at(name, start) || (start && is_digit_at(name, start - 1)))
			continue;
		for (size_t at = start; len < sizeof(digits); at++) {
			if (is_digit_at(name, at))
				digits[len++] = name.ptr[at];
			else if (!is_any_of(str_at(name, at), "-_.tT") ||
				 !is_digit_at(name, at + 1))
				break;
		}
		found = stamp_of((struct str){ digits, len });
	}
	return found;
}

bool guess_ends_in_revision(struct str name)
{
	const char *const endings[] = { "-1", "-r1", "-rev1" };

	ARRAY_EACH(ending, endings)
		if (str_ends(name, *ending))
			return !is_digit_at(name, name.len - strlen(*ending) - 1);
	return false;
}

enum likeness guess_likeness(const char *workload, const struct kind_row *row)
{
	struct str name = str_of(workload);

	if (row->operator_name && words_are_in_name(name, row->operator_name))
		return LIKE_ITS_OPERATOR;
	if (words_in_name(name, NAME_OF_OPERATOR))
		return LIKE_OPERATOR;
	if (words_in_name(name, NAME_OF_CONTROLLER))
		return LIKE_CONTROLLER;
	return words_in_name(name, NAME_OF_MANAGER) ? LIKE_MANAGER : LIKE_NOTHING;
}

bool guess_may_hold_version(struct str name)
{
	size_t digits = 0;

	for (size_t at = 1; at < name.len; at++) {
		if (!isdigit((unsigned char)name.ptr[at]))
			continue;
		if (digits++ || strchr("-.v", name.ptr[at - 1]))
			return true;
	}
	return false;
}
