#include "base/key.h"

#include "base/system.h"

uint64_t key_hash(const struct key *key)
{
	uint64_t hash = hash_mix(key->number, system_salt());

	for (size_t i = 0; i < key->len; i++)
		hash = str_hash(key->parts[i], hash);
	return hash;
}
