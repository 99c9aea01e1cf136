#include "base/key.h"

#include "base/system.h"

#include <limits.h>

/* Eight bytes at a time. str_hash() is slower, but names of Jobs depend on its results. */
static uint64_t add_part(uint64_t hash, struct str part)
{
	uint64_t word = 0;
	size_t at = 0;

	for (; at + sizeof(word) <= part.len; at += sizeof(word)) {
		memcpy(&word, part.ptr + at, sizeof(word));
		hash = hash_mix(hash, word);
	}
	for (word = part.len; at < part.len; at++)
		word = word << CHAR_BIT | (unsigned char)part.ptr[at];
	return hash_mix(hash, word);
}

uint64_t key_hash(const struct key *key)
{
	uint64_t hash = hash_mix(key->number, system_salt());

	for (size_t i = 0; i < key->len; i++)
		hash = add_part(hash, key->parts[i]);
	return hash;
}
