#include "output/json_patch.h"

#include "base/escape.h"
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

static bool has_folded_scalar(struct yaml node)
{
	node = yaml_follow(node);
	for (struct yaml child = yaml_first(node); child.doc; child = yaml_next(child))
		if (has_folded_scalar(child))
			return true;
	return yaml_kind(node) == YAML_BLOCK && node.doc->text.ptr[yaml_node(node)->start] == '>';
}

static void test_inner(struct json_patch patch, struct str outer, struct str key, struct yaml value)
{
	struct buf pointer = { 0 };

	buf_add(&pointer, outer);
	escape_pointer_key(&pointer, key);
	json_patch_test(patch, buf_str(&pointer), value);
	buf_free(&pointer);
}

/* Kustomize may add blank lines to a folded scalar as it loads it, so only the rest is tested. */
void json_patch_test(struct json_patch patch, struct str pointer, struct yaml value)
{
	if (!has_folded_scalar(value)) {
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
	if (value.doc)
		escape_quoted(patch.out, yaml_text(value));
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
	return yaml_kind(outcome->entry.value) == YAML_MAPPING ||
	       str_is(pointer, ANNOTATIONS_POINTER);
}

static void add_entries(struct json_patch patch, struct buf *pointer, struct yaml mapping,
			const struct change *change)
{
	outcomes all = change_outcomes(mapping, change);
	size_t len = pointer->len;

	VEC_EACH(outcome, &all) {
		if (outcome->fate == FATE_KEPT)
			continue;
		escape_pointer_key(pointer, outcome->entry.name);
		if (is_patched_by_key(outcome, buf_str(pointer))) {
			add_entries(patch, pointer, outcome->entry.value, outcome->change);
		} else if (outcome->fate == FATE_REMOVED) {
			begin(patch, "remove", buf_str(pointer));
			end(patch);
		} else {
			/* A whole mapping would replace one that the chart may gain. */
			if (outcome->change->op == CHANGE_INSIDE)
				json_patch_test(patch, buf_str(pointer), (struct yaml){ 0 });
			begin(patch, "add", buf_str(pointer));
			emit_flow_value(patch.out, outcome);
			end(patch);
		}
		pointer->len = len;
	}
	free(all.items);
}

void json_patch_change(struct json_patch patch, struct yaml resource, const struct change *change)
{
	struct buf pointer = { 0 };

	add_entries(patch, &pointer, resource, change);
	buf_free(&pointer);
}
