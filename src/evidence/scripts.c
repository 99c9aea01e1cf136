#include "evidence/scripts.h"

#include "yaml/scalar.h"

enum { LONGEST_SCRIPT = 65536, MOST_SCRIPTS = 64 };

static bool is_script(struct yaml key)
{
	struct yaml value = yaml_follow(yaml_next(key));
	struct str raw = str_slice(value.doc->text, yaml_node(value)->start, yaml_node(value)->end);
	size_t first_line = yaml_kind(value) == YAML_QUOTED;

	if (raw.len > LONGEST_SCRIPT)
		return false;
	if (str_ends(yaml_text(key), ".sh") || str_ends(yaml_text(key), ".py"))
		return true;
	if (yaml_kind(value) == YAML_BLOCK)
		first_line = str_find(raw, 0, '\n');
	return str_starts(str_trim(str_slice(raw, first_line, raw.len)), "#!");
}

void scripts_read(struct yaml data, struct arena *arena, struct evidence *evidence)
{
	VEC(struct script) scripts = { 0 };

	YAML_EACH_KEY(key, data)
		if (scripts.len < MOST_SCRIPTS && is_script(key))
			VEC_PUSH(&scripts,
				 (struct script){
					 token_hash(yaml_text(key)),
					 commands_read_script(yaml_text(yaml_next(key)), arena) });
	evidence->scripts.items = ARENA_COPY_VEC(arena, &scripts);
	evidence->scripts.len = scripts.len;
	free(scripts.items);
}

void scripts_read_mentions(struct yaml data, struct arena *arena, struct evidence *evidence)
{
	token_list tokens = { 0 };
	struct buf text = { 0 };

	YAML_EACH_KEY(key, data) {
		text.len = 0;
		yaml_append_text(&text, key);
		buf_putc(&text, ' ');
		yaml_append_text(&text, yaml_next(key));
		for (struct str rest = buf_str(&text), line; str_split(&rest, '\n', &line);)
			if (str_contains_nocase(line, "job"))
				tokens_add_text(&tokens, line);
	}
	evidence->mentions = tokens_keep(&tokens, SIZE_MAX, arena);
	buf_free(&text);
}
