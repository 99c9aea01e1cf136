#include "config/values.h"

#include "base/spelling.h"
#include "base/table.h"
#include "base/utf8.h"
#include "k8s/hooks.h"
#include "yaml/scalar.h"

static bool is_scalar(struct yaml node)
{
	return yaml_type(node) != TYPE_NULL && yaml_type(node) != TYPE_COLLECTION;
}

static bool check_mapping(struct decoder decoder, struct yaml mapping, const char *what)
{
	struct table seen = { 0 };
	bool ok = yaml_kind(mapping) == YAML_MAPPING ||
		  FAIL(decoder.failure, yaml_position(mapping), "%s must be a mapping", what);

	YAML_EACH_KEY(key, mapping)
		if (ok && !table_add(&seen, text_key(yaml_text(key))))
			ok = FAIL(decoder.failure, yaml_position(key),
				  "\"%.*s\" is given twice in %s, so one would be lost",
				  STR_ARG(yaml_text(key)), what);
	table_free(&seen);
	return ok;
}

bool decode_fields(struct decoder decoder, struct yaml mapping, const char *what,
		   const char *const *keys, struct yaml *values)
{
	bool ok = check_mapping(decoder, mapping, what);
	yaml_entries entries = yaml_list_entries(mapping);

	VEC_EACH(entry, &entries) {
		int index;

		ok = ok && spelling_choose(entry->name, keys, "key", yaml_position(entry->key),
					   &index, decoder.failure);
		if (ok)
			values[index] = entry->value;
	}
	free(entries.items);
	return ok;
}

bool decode_choice(struct decoder decoder, struct yaml node, const char *key,
		   const char *const *choices, int *choice)
{
	if (!node.doc)
		return true;
	if (!is_scalar(node))
		return FAIL(decoder.failure, yaml_position(node),
			    "\"%s\" needs one word, such as \"%s\"", key, choices[0]);
	if (!spelling_choose(yaml_text(node), choices, arena_printf(decoder.arena, "%s value", key),
			     yaml_position(node), choice, decoder.failure))
		return false;
	++*choice;
	return true;
}

bool decode_answer(struct decoder decoder, struct yaml node, const char *key, int *answer)
{
	if (!node.doc)
		return true;
	*answer = yaml_is_true(node) ? ANSWER_YES : ANSWER_NO;
	return yaml_type(node) == TYPE_BOOL ||
	       FAIL(decoder.failure, yaml_position(node), "\"%s\" must be true or false", key);
}

bool decode_text(struct decoder decoder, struct yaml node, const char *key, const char **text)
{
	struct str value = yaml_text(node);

	*text = arena_text(decoder.arena, value);
	if (!is_scalar(node))
		return FAIL(decoder.failure, yaml_position(node), "\"%s\" needs a text here", key);
	return (strlen(*text) == value.len && utf8_is_valid(value)) ||
	       FAIL(decoder.failure, yaml_position(node), "\"%s\" cannot hold binary data", key);
}

bool decode_texts(struct decoder decoder, struct yaml node, const char *key, struct texts *texts)
{
	bool is_list = yaml_kind(node) == YAML_SEQUENCE, ok = true;
	text_list all = { 0 };

	if (!node.doc)
		return true;
	for (struct yaml item = is_list ? yaml_first(node) : node; ok && item.doc;
	     item = is_list ? yaml_next(item) : (struct yaml){ 0 }) {
		const char *text;

		ok = decode_text(decoder, item, key, &text);
		/* No name has a comma, so this is a list without its brackets. */
		if (ok && strchr(text, ','))
			ok = FAIL(decoder.failure, yaml_position(item),
				  "write several values of \"%s\" as a list: [a, b]", key);
		VEC_PUSH(&all, arena_text(decoder.arena, str_trim(str_of(text))));
	}
	ARENA_TAKE_VEC(decoder.arena, texts, &all);
	return ok;
}

bool decode_pairs(struct decoder decoder, struct yaml node, const char *key, bool allows_null,
		  struct pairs *pairs)
{
	if (!node.doc)
		return true;

	bool ok = check_mapping(decoder, node, arena_printf(decoder.arena, "\"%s\"", key));
	yaml_entries entries = yaml_list_entries(node);
	struct pair *items = arena_alloc(decoder.arena, entries.len * sizeof(*items));

	for (size_t i = 0; ok && i < entries.len; i++) {
		const struct yaml_entry *entry = &entries.items[i];

		ok = decode_text(decoder, entry->key, key, &items[i].key);
		if (ok && !(allows_null && yaml_type(entry->value) == TYPE_NULL))
			ok = decode_text(decoder, entry->value, items[i].key, &items[i].value);
	}
	*pairs = (struct pairs){ items, entries.len };
	free(entries.items);
	return ok;
}

bool wave_from_text(struct str text, int64_t *wave)
{
	size_t first_digit = str_at(text, 0) == '-' || str_at(text, 0) == '+' ? 1 : 0;

	/* YAML reads 010 as 8, and Argo CD as 10. */
	if (str_at(text, first_digit) == '0' && text.len > first_digit + 1)
		return false;
	return str_to_int(text, wave) && *wave <= LARGEST_WEIGHT && *wave >= -LARGEST_WEIGHT;
}
