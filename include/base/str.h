/*
 * Borrowed slices of text. A slice owns nothing and need not end in a NUL.
 */
#ifndef HOOK2WAVE_BASE_STR_H
#define HOOK2WAVE_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct str {
	const char *ptr;
	size_t len;
};

/* The arguments of a "%.*s". */
#define STR_ARG(s) (int)(s).len, (s).ptr

/* NULL gives the empty slice. */
static inline struct str str_of(const char *text)
{
	return text ? (struct str){ text, strlen(text) } : (struct str){ "", 0 };
}

static inline struct str str_slice(struct str s, size_t start, size_t end)
{
	return (struct str){ s.ptr + start, end - start };
}

/* The byte at `at`, or NUL past the end. */
static inline char str_at(struct str s, size_t at)
{
	return (char)(at < s.len ? s.ptr[at] : '\0');
}

static inline bool str_equal(struct str a, struct str b)
{
	return a.len == b.len && (!a.len || !memcmp(a.ptr, b.ptr, a.len));
}

static inline bool str_is(struct str s, const char *text)
{
	/* Most comparisons end at the first byte, before any call. */
	return str_at(s, 0) == text[0] && str_equal(s, str_of(text));
}

/* Compares two C strings, where NULL equals only NULL. */
static inline bool same_text(const char *a, const char *b)
{
	return a && b ? !strcmp(a, b) : a == b;
}

/* Whether it is one of `words`, which have spaces between them. */
bool str_is_among(struct str s, const char *words);

bool str_is_nocase(struct str s, const char *text);
static inline bool str_starts(struct str s, const char *prefix)
{
	size_t len = strlen(prefix);

	return s.len >= len && !memcmp(s.ptr, prefix, len);
}

static inline bool str_ends(struct str s, const char *suffix)
{
	size_t len = strlen(suffix);

	return s.len >= len && !memcmp(s.ptr + s.len - len, suffix, len);
}

bool str_contains(struct str s, const char *part);
bool str_contains_nocase(struct str s, const char *word);
struct str str_trim(struct str s);

/* Unlike strchr(), this never finds the NUL that ends `set`. */
static inline bool is_any_of(char byte, const char *set)
{
	return byte && strchr(set, byte);
}

/* The offset of the first `byte` at or after `from`, or `s.len`. */
static inline size_t str_find(struct str s, size_t from, char byte)
{
	const char *found = from < s.len ? memchr(s.ptr + from, byte, s.len - from) : NULL;

	return found ? (size_t)(found - s.ptr) : s.len;
}

size_t str_count(struct str s, char byte);

/* Takes the next `separator`-ended field off `rest`. An empty text has one empty field. */
static inline bool str_split(struct str *rest, char separator, struct str *field)
{
	if (!rest->ptr)
		return false;

	size_t end = str_find(*rest, 0, separator);

	*field = str_slice(*rest, 0, end);
	*rest = end < rest->len ? str_slice(*rest, end + 1, rest->len) : (struct str){ NULL, 0 };
	return true;
}

/* Reads what Go's strconv.Atoi reads: a sign and decimal digits, within 64 bits. */
bool str_to_int(struct str s, int64_t *value);

/* Job and file names are made from these two, so their values must never change. */
uint64_t str_hash(struct str s, uint64_t seed);
uint64_t hash_mix(uint64_t a, uint64_t b);

#endif
