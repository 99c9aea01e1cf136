/*
 * What a table files a value under: a number and a few texts, which are borrowed.
 * Two keys are equal only if all of these are.
 */
#ifndef HOOK2WAVE_BASE_KEY_H
#define HOOK2WAVE_BASE_KEY_H

#include "base/str.h"

#include <stdlib.h>

enum { MOST_KEY_PARTS = 5 };

struct key {
	uint64_t number;
	size_t len;
	struct str parts[MOST_KEY_PARTS];
};

static inline struct key number_key(uint64_t number)
{
	return (struct key){ .number = number };
}

/* `key` with one more text. */
static inline struct key key_and(struct key key, struct str text)
{
	if (key.len == MOST_KEY_PARTS)
		abort();
	key.parts[key.len++] = text;
	return key;
}

/* `key` with another number. */
static inline struct key key_numbered(struct key key, uint64_t number)
{
	key.number = number;
	return key;
}

static inline struct key text_key(struct str text)
{
	return key_and(number_key(0), text);
}

/* Salted anew in each process, so that no input can be made to slow a table down. */
uint64_t key_hash(const struct key *key);

#endif
