#include "render/redact.h"

#include "evidence/words.h"
#include "release/inputs.h"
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

static void learn_pairs(text_list *secrets, struct pairs pairs)
{
	VEC_EACH(pair, &pairs)
		if (strlen(pair->value) >= SHORTEST_SECRET &&
		    words_in_name(str_of(pair->key), NAME_OF_CREDENTIAL))
			VEC_PUSH(secrets, pair->value);
}

static void learn_secrets(text_list *secrets, const struct request *request)
{
	struct arena *arena = request->repository.arena;
	struct failure unused = { 0 };
	struct yaml_doc doc;

	learn_pairs(secrets, request->chart.set);
	learn_pairs(secrets, request->chart.set_string);
	if (yaml_parse(NULL, &doc, str_of(request->chart.values), NOWHERE, &unused))
		learn(secrets, yaml_root(&doc), false, arena);
	yaml_free(&doc);
	VEC_EACH(argument, &request->argv) {
		if (same_text(*argument, "--values") && str_starts(str_of(argument[1]), "/") &&
		    inputs_parse_file(argument[1], arena, &doc, &unused))
			learn(secrets, yaml_root(&doc), false, arena);
		yaml_free(&doc);
	}
	buf_free(&unused.message);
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

void redact_failure(const struct request *request, struct failure *failure)
{
	struct str message = buf_str(&failure->message);
	text_list secrets = { 0 };
	struct buf out = { 0 };

	learn_secrets(&secrets, request);
	for (size_t at = 0; at < message.len;) {
		size_t hidden = secret_length(str_slice(message, 0, at),
					      str_slice(message, at, message.len), &secrets);

		if (hidden)
			buf_puts(&out, HIDDEN);
		else
			buf_putc(&out, message.ptr[at]);
		at += hidden ? hidden : 1;
	}
	free(secrets.items);
	buf_free(&failure->message);
	failure->message = out;
}
