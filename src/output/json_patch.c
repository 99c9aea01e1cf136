#include "output/json_patch.h"

#include "base/escape.h"
#include "evidence/secrets.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

#define ANNOTATIONS_POINTER "/metadata/annotations"

static void begin(struct json_patch patch, const char *operation, struct str pointer)
{
	buf_printf(patch.out, "%s- {op: %s, path: ", patch.indent, operation);
	escape_quoted(patch.out, pointer);
	if (!same_text(operation, "remove"))
		buf_puts(patch.out, ", value: ");
}

static void end(struct json_patch patch)
{
	buf_puts(patch.out, "}\n");
}

static bool may_be_a_password(struct str key, struct yaml value)
{
	struct str text = yaml_type(value) == TYPE_STRING ? yaml_text(value) : str_of("");

	if (str_is(key, "value")) /* of a variable, or of a header */
		return true;
	if (!str_is_among(key, "command args source"))
		return false;
	return str_contains_nocase(text, "pass") || str_contains_nocase(text, "secret") ||
	       str_contains_nocase(text, "token") || str_count(text, '@') ||
	       secret_looks_generated(text);
}

/* Kustomize may add blank lines to a folded scalar as it loads it. And the folder is committed. */
static bool is_left_untested(struct str key, struct yaml node)
{
	node = yaml_follow(node);
	if (yaml_kind(node) == YAML_BLOCK && node.doc->text.ptr[yaml_node(node)->start] == '>')
		return true;
	/* The argument after --password is one too. */
	YAML_EACH_ITEM(item, node)
		if (may_be_a_password(key, item) && yaml_kind(item) < YAML_MAPPING)
			return true;
	return node.doc && yaml_kind(node) < YAML_MAPPING && may_be_a_password(key, node);
}

static bool has_untested_part(struct yaml node)
{
	YAML_EACH_ITEM(item, node)
		if (is_left_untested(str_of(""), item) || has_untested_part(item))
			return true;
	YAML_EACH_KEY(key, node)
		if (is_left_untested(yaml_text(key), yaml_value_of(key)) ||
		    has_untested_part(yaml_value_of(key)))
			return true;
	return false;
}

static void test_inner(struct json_patch patch, struct str outer, struct str key, struct yaml value)
{
	struct buf pointer = { 0 };

	buf_add(&pointer, outer);
	escape_pointer_key(&pointer, key);
	if (!is_left_untested(key, value))
		json_patch_test(patch, buf_str(&pointer), value);
	buf_free(&pointer);
}

void json_patch_test(struct json_patch patch, struct str pointer, struct yaml value)
{
	if (!has_untested_part(value)) {
		begin(patch, "test", pointer);
		emit_flow(patch.out, value);
		end(patch);
		return;
	}

	yaml_entries entries = yaml_list_entries(value);
	struct buf index = { 0 };
	size_t count = 0;

	VEC_EACH(entry, &entries)
		test_inner(patch, pointer, entry->name, entry->value);
	YAML_EACH_ITEM(item, value) {
		index.len = 0;
		buf_printf(&index, "%zu", count++);
		test_inner(patch, pointer, buf_str(&index), item);
	}
	buf_free(&index);
	free(entries.items);
}

void json_patch_test_annotation(struct json_patch patch, struct yaml resource, const char *key)
{
	struct yaml value = yaml_get(yaml_dig(resource, "metadata.annotations"), key);
	struct buf pointer = { 0 };

	buf_puts(&pointer, ANNOTATIONS_POINTER);
	escape_pointer_key(&pointer, str_of(key));
	begin(patch, "test", buf_str(&pointer));
	/* As an earlier patch has made a string of it, by way of JSON. */
	if (value.doc)
		escape_quoted(patch.out,
			      yaml_type(value) == TYPE_NULL ? str_of("null") : yaml_string(value));
	else
		buf_puts(patch.out, "null");
	end(patch);
	buf_free(&pointer);
}

/* Kustomize gives each resource annotations of its own while it patches, and removes an empty map.
 */
static bool is_patched_by_key(const struct outcome *outcome, struct str pointer)
{
	if (outcome->change->op != CHANGE_INSIDE)
		return false;
	return yaml_kind(outcome->entry.value) >= YAML_MAPPING ||
	       str_is(pointer, ANNOTATIONS_POINTER);
}

static void add_inside(struct json_patch patch, struct buf *pointer, struct yaml collection,
		       const struct change *change);

/* The chart may come to set what is empty now, and a list's items may shift. */
static bool must_be_tested(const struct outcome *outcome, struct str pointer)
{
	struct yaml old = outcome->entry.value;

	if (outcome->change->op == CHANGE_INSIDE || !outcome->entry.name.ptr)
		return true;
	return old.doc && yaml_is_zero(old) && !str_starts(pointer, ANNOTATIONS_POINTER "/");
}

static void add_outcome(struct json_patch patch, struct buf *pointer, const struct outcome *outcome)
{
	if (is_patched_by_key(outcome, buf_str(pointer))) {
		add_inside(patch, pointer, outcome->entry.value, outcome->change);
		return;
	}
	if (must_be_tested(outcome, buf_str(pointer)))
		json_patch_test(patch, buf_str(pointer), outcome->entry.value);
	begin(patch, outcome->fate == FATE_REMOVED ? "remove" : "add", buf_str(pointer));
	if (outcome->fate != FATE_REMOVED)
		emit_flow_value(patch.out, outcome);
	end(patch);
}

/* From the last, so that removing one shifts none of the others. */
static void add_items(struct json_patch patch, struct buf *pointer, struct yaml list,
		      const struct change *change)
{
	VEC(struct yaml) items = { 0 };
	size_t len = pointer->len;

	YAML_EACH_ITEM(item, list)
		VEC_PUSH(&items, item);
	for (size_t i = change->inner.len; i--; pointer->len = len) {
		const struct change *inner = &change->inner.items[i];

		if (inner->key || inner->item >= items.len)
			continue;

		struct yaml item = items.items[inner->item];

		buf_printf(pointer, "/%u", (unsigned)inner->item);
		add_outcome(
			patch, pointer,
			&(struct outcome){ { .value = item }, change_fate(item, inner), inner });
	}
	free(items.items);
}

static void add_inside(struct json_patch patch, struct buf *pointer, struct yaml collection,
		       const struct change *change)
{
	if (yaml_kind(collection) == YAML_SEQUENCE) {
		add_items(patch, pointer, collection, change);
		return;
	}

	outcomes all = change_outcomes(collection, change);
	size_t len = pointer->len;

	VEC_EACH(outcome, &all) {
		if (outcome->fate == FATE_KEPT)
			continue;
		escape_pointer_key(pointer, outcome->entry.name);
		add_outcome(patch, pointer, outcome);
		pointer->len = len;
	}
	free(all.items);
}

void json_patch_change(struct json_patch patch, struct yaml resource, const struct change *change)
{
	struct buf pointer = { 0 };

	add_inside(patch, &pointer, resource, change);
	buf_free(&pointer);
}
