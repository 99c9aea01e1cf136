#include "yaml/emit.h"

#include "base/escape.h"
#include "yaml/scalar.h"

static void emit_collection(struct buf *out, struct yaml node)
{
	bool is_mapping = yaml_kind(node) == YAML_MAPPING;
	size_t count = 0;

	buf_putc(out, is_mapping ? '{' : '[');
	for (struct yaml child = yaml_first(node); child.doc; child = yaml_next(child), count++) {
		if (count)
			buf_puts(out, is_mapping && count % 2 ? ": " : ", ");
		if (is_mapping && count % 2 == 0 && yaml_is_merge_key(child))
			buf_puts(out, "<<");
		else
			emit_flow(out, child);
	}
	buf_putc(out, is_mapping ? '}' : ']');
}

void emit_flow(struct buf *out, struct yaml node)
{
	switch (yaml_type(node)) {
	case TYPE_COLLECTION:
		emit_collection(out, node);
		break;
	case TYPE_STRING:
		escape_quoted(out, yaml_text(node));
		break;
	case TYPE_NULL:
		buf_puts(out, "null");
		break;
	default:
		buf_add(out, yaml_text(node));
	}
}

static outcomes remaining(const struct outcome *outcome)
{
	outcomes all = change_outcomes(outcome->entry.value, outcome->change);
	size_t kept = 0;

	VEC_EACH(inner, &all)
		if (inner->fate != FATE_REMOVED)
			all.items[kept++] = *inner;
	all.len = kept;
	return all;
}

static bool is_list(const struct outcome *outcome)
{
	return change_appends(outcome->change) || yaml_kind(outcome->entry.value) == YAML_SEQUENCE;
}

static void emit_flow_items(struct buf *out, const struct outcome *outcome)
{
	const struct change *inner = outcome->change->inner.items;
	const struct change *end = inner + outcome->change->inner.len;
	struct buf items = { 0 };
	size_t index = 0;

	YAML_EACH_ITEM(item, outcome->entry.value) {
		const struct change *own = inner < end && inner->item == index ? inner++ : NULL;

		index++;
		if (own && own->op == CHANGE_REMOVE)
			continue;
		buf_puts(&items, items.len ? ", " : "");
		emit_flow_value(&items, &(struct outcome){ { .value = item }, .change = own });
	}
	for (; inner < end; inner++)
		buf_join(&items, ", ", str_of(inner->value));
	buf_printf(out, "[%s]", buf_text(&items));
	buf_free(&items);
}

void emit_flow_value(struct buf *out, const struct outcome *outcome)
{
	if (!outcome->change) {
		emit_flow(out, outcome->entry.value);
		return;
	}
	if (outcome->change->op == CHANGE_SET) {
		escape_quoted(out, str_of(outcome->change->value));
		return;
	}
	if (outcome->change->op == CHANGE_SET_JSON) {
		buf_puts(out, outcome->change->value);
		return;
	}
	if (is_list(outcome)) {
		emit_flow_items(out, outcome);
		return;
	}

	outcomes entries = remaining(outcome);

	buf_putc(out, '{');
	VEC_EACH(entry, &entries) {
		buf_puts(out, entry == entries.items ? "" : ", ");
		emit_flow_entry(out, entry);
	}
	buf_putc(out, '}');
	free(entries.items);
}

void emit_flow_entry(struct buf *out, const struct outcome *outcome)
{
	if (outcome->entry.name.ptr) {
		escape_quoted(out, outcome->entry.name);
		buf_puts(out, ": ");
	}
	emit_flow_value(out, outcome);
}

bool emit_needs_lines(const struct outcome *outcome)
{
	if (!outcome->change || outcome->change->op != CHANGE_INSIDE)
		return false;
	if (is_list(outcome))
		return !yaml_first(outcome->entry.value).doc;

	outcomes entries = remaining(outcome);

	free(entries.items);
	return entries.len > 0;
}

void emit_block_value(struct buf *out, const struct outcome *outcome, struct layout layout)
{
	outcomes entries = { 0 };

	if (!change_appends(outcome->change))
		entries = remaining(outcome);
	else
		VEC_EACH(item, &outcome->change->inner)
			VEC_PUSH(&entries, (struct outcome){ .change = item });
	layout.indent += layout.step;
	VEC_EACH(entry, &entries)
		emit_block_entry(out, entry, layout);
	free(entries.items);
}

/* Its first line has been begun. */
static void emit_in_blocks(struct buf *out, struct yaml node, struct layout layout)
{
	struct layout inner = { layout.indent + layout.step, layout.step, layout.terminator };
	size_t indent = 0;

	if (!yaml_first(node).doc) {
		if (yaml_type(node) == TYPE_STRING)
			emit_string(out, yaml_text(node));
		else
			emit_flow(out, node);
		buf_add(out, layout.terminator);
	}
	YAML_EACH_ITEM(item, node) {
		buf_repeat(out, ' ', indent);
		buf_puts(out, "- ");
		emit_in_blocks(
			out, item,
			(struct layout){ layout.indent + 2, layout.step, layout.terminator });
		indent = layout.indent;
	}
	YAML_EACH_KEY(key, node) {
		bool has_lines = yaml_first(yaml_value_of(key)).doc;

		buf_repeat(out, ' ', indent);
		emit_string(out, yaml_text(key));
		buf_putc(out, ':');
		if (has_lines)
			buf_add(out, layout.terminator);
		buf_repeat(out, ' ', has_lines ? inner.indent : 1);
		emit_in_blocks(out, yaml_value_of(key), inner);
		indent = layout.indent;
	}
}

void emit_document(struct buf *out, struct yaml node)
{
	emit_in_blocks(out, node, (struct layout){ 0, 2, str_of("\n") });
}

void emit_json_item(struct buf *out, const char *json, struct layout layout)
{
	struct failure failure = { 0 };
	struct yaml_doc doc;

	if (!yaml_parse(NULL, &doc, str_of(json), NOWHERE, &failure))
		abort(); /* Users' text is quoted in it. */
	buf_repeat(out, ' ', layout.indent);
	buf_puts(out, "- ");
	layout.indent += 2;
	emit_in_blocks(out, yaml_root(&doc), layout);
	yaml_free(&doc);
}

void emit_block_entry(struct buf *out, const struct outcome *outcome, struct layout layout)
{
	if (outcome->change && outcome->change->prefers_blocks) {
		emit_json_item(out, outcome->change->value, layout);
		return;
	}

	bool needs_lines = emit_needs_lines(outcome);

	buf_repeat(out, ' ', layout.indent);
	if (outcome->entry.name.ptr) {
		emit_string(out, outcome->entry.name);
		buf_puts(out, needs_lines ? ":" : ": ");
	} else {
		buf_puts(out, "- ");
	}
	if (!needs_lines)
		emit_flow_value(out, outcome);
	buf_add(out, layout.terminator);
	if (needs_lines)
		emit_block_value(out, outcome, layout);
}

void emit_string(struct buf *out, struct str text)
{
	if (yaml_is_plain_safe(text))
		buf_add(out, text);
	else
		escape_quoted(out, text);
}

const char *emit_flow_text(struct yaml node, struct arena *arena)
{
	struct buf text = { 0 };

	emit_flow(&text, node);
	return arena_take(arena, &text);
}
