/*
 * Decodes the kinds of value that a config holds. Texts go into the decoder's arena.
 */
#ifndef HOOK2WAVE_CONFIG_VALUES_H
#define HOOK2WAVE_CONFIG_VALUES_H

#include "config/config.h"
#include "yaml/doc.h"

struct decoder {
	struct arena *arena;
	struct failure *failure;
};

/*
 * Puts the value of `keys[i]` in `values[i]`, which start absent. Fails on any
 * other key, and on one given twice. `keys` ends with NULL.
 */
bool decode_fields(struct decoder decoder, struct yaml mapping, const char *what,
		   const char *const *keys, struct yaml *values);

/* A number or boolean is taken as it was typed, so `1.10` stays "1.10". */
bool decode_text(struct decoder decoder, struct yaml node, const char *key, const char **text);

/* The rest leave their result alone if `node` is absent. `key` is for messages. */

/* Gives 1 for the first of `choices`, so that 0 can mean unset. */
bool decode_choice(struct decoder decoder, struct yaml node, const char *key,
		   const char *const *choices, int *choice);
bool decode_answer(struct decoder decoder, struct yaml node, const char *key, int *answer);

/* One text, or a list of them. */
bool decode_texts(struct decoder decoder, struct yaml node, const char *key, struct texts *texts);

/* A mapping of texts, where null gives a NULL value if it is allowed. */
bool decode_pairs(struct decoder decoder, struct yaml node, const char *key, bool allows_null,
		  struct pairs *pairs);

/* Reads a wave: plain decimal digits with an optional minus, and not too many. */
bool wave_from_text(struct str text, int64_t *wave);

#endif
