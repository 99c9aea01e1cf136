#include "base/key.h"

#include <sys/auxv.h>

uint64_t key_hash(const struct key *key)
{
	/* The kernel gives each process sixteen random bytes, static builds included. */
	const char *random =
		(const char *)getauxval(AT_RANDOM); /* NOLINT(performance-no-int-to-ptr) */
	uint64_t hash;

	memcpy(&hash, random + sizeof(hash), sizeof(hash));
	hash = hash_mix(key->number, hash);
	for (size_t i = 0; i < key->len; i++)
		hash = str_hash(key->parts[i], hash);
	return hash;
}
