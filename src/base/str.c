#include "base/str.h"

#include <ctype.h>
#include <strings.h>

bool str_is_nocase(struct str s, const char *text)
{
	return s.len == strlen(text) && !strncasecmp(s.ptr, text, s.len);
}

bool str_contains_nocase(struct str s, const char *word)
{
	size_t len = strlen(word);

	for (size_t at = 0; at + len <= s.len; at++)
		if ((s.ptr[at] | ' ') == (word[0] | ' ') && !strncasecmp(s.ptr + at, word, len))
			return true;
	return false;
}

struct str str_trim(struct str s)
{
	while (s.len && isspace((unsigned char)s.ptr[0]))
		s = str_slice(s, 1, s.len);
	while (s.len && isspace((unsigned char)s.ptr[s.len - 1]))
		s.len--;
	return s;
}

size_t str_count(struct str s, char byte)
{
	/* A fixed run with a small counter is what compilers turn into vector code. */
	enum { RUN = 128 };
	size_t count = 0, at = 0;

	for (; at + RUN <= s.len; at += RUN) {
		uint8_t in_run = 0;

		for (size_t i = 0; i < RUN; i++)
			in_run = (uint8_t)(in_run + (s.ptr[at + i] == byte));
		count += in_run;
	}
	for (; at < s.len; at++)
		count += s.ptr[at] == byte;
	return count;
}

bool str_to_int(struct str s, int64_t *value)
{
	bool negative = str_at(s, 0) == '-';
	size_t at = negative || str_at(s, 0) == '+' ? 1 : 0;
	int64_t sum = 0;

	if (at == s.len)
		return false;
	for (; at < s.len; at++) {
		int digit = s.ptr[at] - '0';

		if (digit < 0 || digit > 9 || __builtin_mul_overflow(sum, 10, &sum) ||
		    __builtin_add_overflow(sum, negative ? -digit : digit, &sum))
			return false;
	}
	*value = sum;
	return true;
}

/* The finaliser of SplitMix64. */
uint64_t hash_mix(uint64_t a, uint64_t b)
{
	uint64_t x = a * 0x9e3779b97f4a7c15U + b;

	x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
	x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
	return x ^ (x >> 31);
}

/* FNV-1a, mixed so that its low bits are usable. */
uint64_t str_hash(struct str s, uint64_t seed)
{
	uint64_t hash = 0xcbf29ce484222325U ^ seed;

	for (size_t at = 0; at < s.len; at++)
		hash = (hash ^ (unsigned char)s.ptr[at]) * 0x100000001b3U;
	return hash_mix(hash, s.len);
}

bool str_is_among(struct str s, const char *words)
{
	for (struct str rest = str_of(words), word; str_split(&rest, ' ', &word);)
		if (str_equal(word, s))
			return true;
	return false;
}

bool str_contains(struct str s, const char *part)
{
	for (size_t at = str_find(s, 0, *part); at < s.len; at = str_find(s, at + 1, *part))
		if (str_starts(str_slice(s, at, s.len), part))
			return true;
	return false;
}
