#include "audit/redact.h"

#include "evidence/words.h"
#include "yaml/scalar.h"

/* Hiding "true" or "1" everywhere would only spoil the message. */
enum { SHORTEST_SECRET = 5 };

#define HIDDEN "***"

static void learn(text_list *secrets, struct yaml node, bool is_secret, struct arena *arena)
{
	if (yaml_type(node) != TYPE_COLLECTION && is_secret &&
	    yaml_text(node).len >= SHORTEST_SECRET)
		VEC_PUSH(secrets, arena_text(arena, yaml_text(node)));
	YAML_EACH_ITEM(item, node)
		learn(secrets, item, is_secret, arena);
	YAML_EACH_KEY(key, node)
		learn(secrets, yaml_value_of(key),
		      is_secret || words_in_name(yaml_text(key), NAME_OF_CREDENTIAL), arena);
}

void redact_learn(text_list *secrets, struct yaml values, struct arena *arena)
{
	learn(secrets, values, false, arena);
}

void redact_learn_pair(text_list *secrets, const char *key, const char *value)
{
	if (strlen(value) >= SHORTEST_SECRET && words_in_name(str_of(key), NAME_OF_CREDENTIAL))
		VEC_PUSH(secrets, value);
}

/* How many bytes at the start of `rest` must not be shown. */
static size_t secret_length(struct str before, struct str rest, const text_list *secrets)
{
	size_t longest = 0;

	/* The user and the password of a URL. */
	for (size_t at = 0;
	     str_ends(before, "://") && at < rest.len && !is_any_of(rest.ptr[at], "/ \""); at++)
		if (rest.ptr[at] == '@')
			longest = at;
	VEC_EACH(secret, secrets)
		if (str_starts(rest, *secret) && strlen(*secret) > longest)
			longest = strlen(*secret);
	return longest;
}

const char *redact(struct str message, const text_list *secrets, struct arena *arena)
{
	struct buf out = { 0 };

	for (size_t at = 0; at < message.len;) {
		size_t hidden = secret_length(str_slice(message, 0, at),
					      str_slice(message, at, message.len), secrets);

		if (hidden)
			buf_puts(&out, HIDDEN);
		else
			buf_putc(&out, message.ptr[at]);
		at += hidden ? hidden : 1;
	}
	return arena_take(arena, &out);
}
