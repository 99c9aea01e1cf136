#include "evidence/scripts.h"

#include "evidence/hosts.h"
#include "yaml/decode.h"
#include "yaml/scalar.h"

enum { LONGEST_SCRIPT = 65536, MOST_SCRIPTS = 64 };

static bool is_script(struct yaml key)
{
	struct yaml value = yaml_follow(yaml_value_of(key));
	struct str raw = str_slice(value.doc->text, yaml_node(value)->start, yaml_node(value)->end);
	size_t first_line = yaml_kind(value) == YAML_QUOTED;

	if (raw.len > LONGEST_SCRIPT)
		return false;
	if (is_named_as_script(yaml_text(key)))
		return true;
	if (yaml_kind(value) == YAML_BLOCK)
		first_line = str_find(raw, 0, '\n');

	struct str text = str_trim(str_slice(raw, first_line, raw.len));

	if (str_starts(text, "#!"))
		return true;
	/* Without an ending, as in `sh /scripts/run`. */
	return !str_count(yaml_text(key), '.') &&
	       (str_contains(text, "kubectl ") || str_contains(text, "curl "));
}

static struct script read_script(struct str name, struct str text, bool is_secret,
				 struct arena *arena)
{
	struct script script = { token_hash(name), commands_read_script(text, arena), { 0 } };
	struct link_collector hosts = { .arena = arena };

	/* A host is kept as text, and nothing of a Secret may be. */
	if (!is_secret)
		hosts_read_script(&hosts, text);
	ARENA_TAKE_VEC(arena, &script.hosts, &hosts.links);
	return script;
}

void scripts_read(struct yaml node, bool is_secret, struct arena *arena, struct evidence *evidence)
{
	VEC(struct script) scripts = { 0 };
	struct buf decoded = { 0 };

	YAML_EACH_KEY(key, yaml_get(node, is_secret ? "stringData" : "data"))
		if (scripts.len < MOST_SCRIPTS && is_script(key))
			VEC_PUSH(&scripts,
				 read_script(yaml_text(key), yaml_text(yaml_value_of(key)),
					     is_secret, arena));
	YAML_EACH_KEY(key, yaml_get(node, "data")) {
		if (!is_secret || scripts.len == MOST_SCRIPTS ||
		    !is_named_as_script(yaml_text(key)) || !is_script(key))
			continue;
		decoded.len = 0;
		yaml_append_text(&decoded, yaml_value_of(key));
		decode_base64(&decoded, 0);
		VEC_PUSH(&scripts, read_script(yaml_text(key), buf_str(&decoded), true, arena));
	}
	ARENA_TAKE_VEC(arena, &evidence->scripts, &scripts);
	buf_free(&decoded);
}

void scripts_read_mentions(struct yaml data, struct arena *arena, struct evidence *evidence)
{
	token_list tokens = { 0 };
	struct buf text = { 0 };

	YAML_EACH_KEY(key, data) {
		text.len = 0;
		yaml_append_text(&text, key);
		buf_putc(&text, ' ');
		yaml_append_text(&text, yaml_value_of(key));
		for (struct str rest = buf_str(&text), line; str_split(&rest, '\n', &line);)
			if (str_contains_nocase(line, "job"))
				tokens_add_text(&tokens, line);
	}
	evidence->mentions = tokens_keep(&tokens, SIZE_MAX, arena);
	buf_free(&text);
}

struct token_set scripts_read_crd_groups(struct yaml data, struct arena *arena)
{
	enum { MOST_WORDS = 256, HEAD = 2048 };
	token_list groups = { 0 };

	YAML_EACH_KEY(key, data) {
		struct yaml value = yaml_follow(yaml_value_of(key));
		struct str raw =
			str_slice(value.doc->text, yaml_node(value)->start, yaml_node(value)->end);

		/* Most large values are dashboards, which need not be searched. */
		if (!str_contains(str_slice(raw, 0, smaller(raw.len, HEAD)), "apiVersion") ||
		    !str_contains(raw, "CustomResourceDefinition"))
			continue;
		for (struct str rest = yaml_text(value), line; str_split(&rest, '\n', &line);)
			if (str_contains(line, "group:") || str_contains(line, "\"group\":"))
				tokens_add_text(&groups, line);
	}
	return tokens_keep(&groups, MOST_WORDS, arena);
}
