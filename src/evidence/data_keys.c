#include "evidence/data_keys.h"

#include "base/escape.h"
#include "evidence/secrets.h"
#include "k8s/tokens.h"
#include "yaml/decode.h"
#include "yaml/scalar.h"

enum { SHORTEST_PASSWORD = 8 };
/* Spares a ConfigMap's large files their decoding. Even `|-` and a blank line are shorter. */
enum { LONGEST_EMPTY_SPELLING = 64 };

static bool is_empty(struct yaml value)
{
	const struct yaml_node *node = yaml_node(yaml_follow(value));

	return node->end - node->start <= LONGEST_EMPTY_SPELLING && !yaml_string(value).len;
}

static bool has_structure(struct str value)
{
	return str_count(str_trim(value), '\n') || str_contains(value, "://") ||
	       str_starts(value, "{\"");
}

static void judge_secret_value(struct data_key *key, struct str written)
{
	struct buf decoded = { 0 };

	buf_add(&decoded, written);
	if (same_text(key->field, "data"))
		decode_base64(&decoded, 0);

	struct str value = buf_str(&decoded);

	key->value = token_hash(written);
	key->is_encrypted = secret_is_encrypted(written) || secret_is_encrypted(value);
	key->is_long = value.len >= SHORTEST_PASSWORD;
	/* A registry's credentials look random, but come from outside. */
	key->looks_generated = !key->is_encrypted && !str_starts(str_of(key->name), ".docker") &&
			       secret_looks_generated(value);
	key->looks_like_settings =
		key->looks_generated && has_structure(value) && secret_mixes_settings(value, value);
	buf_free(&decoded);
}

data_keys data_keys_read(struct yaml node, bool is_secret, struct arena *arena)
{
	const char *const fields[] = { "data", is_secret ? "stringData" : "binaryData" };
	VEC(struct data_key) keys = { 0 };

	ARRAY_EACH(field, fields) {
		yaml_entries entries = yaml_list_entries(yaml_get(node, *field));

		VEC_EACH(entry, &entries) {
			struct data_key key = { *field, arena_text(arena, entry->name),
						.is_empty = is_empty(entry->value) };

			if (is_secret && !key.is_empty)
				judge_secret_value(&key, yaml_text(entry->value));
			VEC_PUSH(&keys, key);
		}
		free(entries.items);
	}

	data_keys kept = { ARENA_COPY_VEC(arena, &keys), keys.len };

	free(keys.items);
	return kept;
}

void data_key_add_paths(struct buf *paths, struct str field, struct str name)
{
	/* The cluster has it under data, and a sync writes stringData over that. */
	if (str_is(field, "stringData"))
		data_key_add_paths(paths, str_of("data"), name);
	buf_join_printf(paths, "\n", "/%.*s", STR_ARG(field));
	escape_pointer_key(paths, name);
}
