#include "yaml/edit.h"

#include "yaml/lines.h"
#include "yaml/scalar.h"
#include "yaml/slots.h"
#include "yaml/verify.h"

enum { DEFAULT_INDENT_STEP = 2 };

enum node_state { NODE_INTACT, NODE_EDITED, NODE_GONE };

struct editor {
	struct yaml_doc *doc;
	struct splice_list splices;
	uint8_t *states; /* by node; only kept if the document has anchors */
};

static void edit_collection(struct editor *editor, struct yaml collection,
			    const struct change *change, struct layout outer);

static void mark_gone(struct editor *editor, struct yaml node)
{
	size_t count =
		yaml_node(node)->kind >= YAML_MAPPING ? yaml_node(node)->after - node.index : 1;

	if (editor->states)
		memset(editor->states + node.index, NODE_GONE, count);
}

static bool has_merge(struct yaml mapping)
{
	YAML_EACH_KEY(key, mapping)
		if (yaml_is_merge_key(key))
			return true;
	return false;
}

/* If not, the value is written anew as a whole. */
static bool can_edit_in_place(const struct outcome *outcome, bool in_flow)
{
	struct yaml value = outcome->entry.value;
	bool removes = false;

	if (outcome->change->op != CHANGE_INSIDE || yaml_node(value)->kind < YAML_MAPPING)
		return false;
	if (yaml_node(value)->kind == YAML_SEQUENCE)
		return in_flow || yaml_first(value).doc;
	if ((!in_flow && !yaml_first(value).doc) || !emit_needs_lines(outcome))
		return false;
	if (!has_merge(value))
		return true;

	outcomes all = change_outcomes(value, outcome->change);

	/* Removing a key could uncover one that a merge supplies. */
	VEC_EACH(inner, &all)
		removes |= inner->fate == FATE_REMOVED;
	free(all.items);
	return !removes;
}

static void replace_value(struct editor *editor, const struct outcome *outcome, bool in_flow,
			  struct layout layout)
{
	struct str text = editor->doc->text;
	const struct yaml_node *value = yaml_node(outcome->entry.value);
	size_t key_end = yaml_node(outcome->entry.key)->end, colon = skip_to_token(text, key_end);
	bool has_colon = str_at(text, colon) == ':';
	size_t start = has_colon ? colon + 1 : key_end;
	struct buf written = { 0 };

	mark_gone(editor, outcome->entry.value);
	if (!in_flow && emit_needs_lines(outcome)) {
		emit_block_value(&written, outcome, layout);
		splice_add(&editor->splices, start, value->end,
			   str_of(str_at(text, value->end) == '#' ? " " : ""));
		slots_insert_lines(&editor->splices, text, value->end, buf_str(&written));
	} else {
		if (has_colon && value->end > value->start &&
		    skip_blanks(text, start) == value->start)
			start = value->start;
		else
			buf_puts(&written, has_colon ? " " : ": ");
		emit_flow_value(&written, outcome);
		splice_add(&editor->splices, start, value->end, buf_str(&written));
	}
	buf_free(&written);
}

static void edit_entries(struct editor *editor, struct yaml mapping, const struct change *change,
			 slots *existing, outcomes *added, struct layout layout)
{
	bool in_flow = yaml_node(mapping)->flags & YAML_FLOW;
	outcomes all = change_outcomes(mapping, change);
	bool *is_written_here = mem_alloc(all.len, sizeof(*is_written_here));
	struct table indices = { 0 };
	struct slot *slot = existing->items;

	VEC_EACH(outcome, &all)
		if (outcome->fate != FATE_KEPT)
			*table_slot(&indices, text_key(outcome->entry.name)) =
				(uint32_t)(outcome - all.items);
	for (struct yaml key = yaml_first(mapping); key.doc; key = yaml_next(slot++->value)) {
		uint32_t index = table_get(&indices, text_key(yaml_text(key)));

		if (index >= all.len)
			continue;

		const struct outcome *outcome = &all.items[index];

		/* Every duplicate goes, or an earlier one would count again. */
		if (outcome->fate == FATE_REMOVED) {
			slot->removed = true;
			mark_gone(editor, key);
		} else if (outcome->entry.key.doc && outcome->entry.key.index == key.index) {
			is_written_here[index] = true;
			if (can_edit_in_place(outcome, in_flow))
				edit_collection(editor, slot->value, outcome->change, layout);
			else
				replace_value(editor, outcome, in_flow, layout);
		}
	}
	VEC_EACH(outcome, &all)
		if (outcome->fate == FATE_CHANGED && !is_written_here[outcome - all.items])
			VEC_PUSH(added, *outcome);
	table_free(&indices);
	free(is_written_here);
	free(all.items);
}

static void edit_items(struct editor *editor, const struct change *change, slots *existing,
		       outcomes *added, struct layout layout)
{
	VEC_EACH(inner, &change->inner) {
		if (inner->item == ITEM_APPENDED)
			VEC_PUSH(added, (struct outcome){ .fate = FATE_CHANGED, .change = inner });
		if (inner->key || inner->item >= existing->len)
			continue;

		struct slot *slot = &existing->items[inner->item];
		enum fate fate = change_fate(slot->value, inner);

		slot->removed = fate == FATE_REMOVED;
		if (fate != FATE_CHANGED)
			continue;

		const struct yaml_node *old = yaml_node(slot->value);
		struct outcome outcome = { { .value = slot->value }, fate, inner };
		struct buf written = { 0 };

		if (old->kind == YAML_MAPPING && emit_needs_lines(&outcome)) {
			edit_collection(editor, slot->value, inner, layout);
			continue;
		}
		emit_flow_value(&written, &outcome);
		splice_add(&editor->splices, old->start, old->end, buf_str(&written));
		mark_gone(editor, slot->value);
		buf_free(&written);
	}
}

static void edit_collection(struct editor *editor, struct yaml collection,
			    const struct change *change, struct layout outer)
{
	const struct yaml_node *node = yaml_node(collection);
	struct layout layout = outer;
	slots existing = slots_of(collection);
	outcomes added = { 0 };

	if (!(node->flags & YAML_FLOW)) {
		layout.indent = slots_column(collection);
		layout.terminator = line_terminator(editor->doc->text, node->start);
		if (change->key && layout.indent > outer.indent)
			layout.step = layout.indent - outer.indent;
	}
	if (editor->states)
		editor->states[collection.index] = NODE_EDITED;
	if (node->kind == YAML_MAPPING)
		edit_entries(editor, collection, change, &existing, &added, layout);
	else
		edit_items(editor, change, &existing, &added, layout);
	VEC_EACH(slot, &existing)
		if (slot->removed)
			mark_gone(editor, slot->value);
	slots_rewrite(&editor->splices, collection, &existing, &added, layout);
	free(existing.items);
	free(added.items);
}

/* An alias to something edited is replaced by what it stood for, so that it keeps its value. */
static void detach_aliases(struct editor *editor)
{
	struct buf copy = { 0 };

	for (uint32_t index = 0; index < editor->doc->nodes.len; index++) {
		const struct yaml_node *node = &editor->doc->nodes.items[index];

		if (node->kind != YAML_ALIAS || editor->states[index] == NODE_GONE ||
		    editor->states[node->target] == NODE_INTACT)
			continue;
		copy.len = 0;
		emit_flow(&copy, (struct yaml){ editor->doc, index, 0 });
		splice_add(&editor->splices, node->start, node->end, buf_str(&copy));
	}
	buf_free(&copy);
}

bool yaml_edit(struct yaml_doc *doc, const struct change *change, struct buf *out,
	       struct failure *failure)
{
	struct editor editor = { .doc = doc };
	struct yaml root = yaml_root(doc);
	size_t start = out->len;

	if (doc->has_anchors)
		editor.states = mem_alloc(doc->nodes.len, sizeof(*editor.states));
	if (yaml_kind(root) == YAML_MAPPING)
		edit_collection(&editor, root, change,
				(struct layout){ .step = DEFAULT_INDENT_STEP });
	if (editor.states)
		detach_aliases(&editor);

	bool ok = splice_apply(&editor.splices, doc->text, out);

	splice_free(&editor.splices);
	free(editor.states);
	return (ok && yaml_verify(root, change, str_slice(buf_str(out), start, out->len))) ||
	       FAIL(failure, root.doc ? yaml_position(root) : doc->origin,
		    "cannot edit this resource safely: the result would not read back as planned; "
		    "write its metadata as plain \"key: value\" lines");
}
