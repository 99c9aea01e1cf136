#include "yaml/slots.h"

#include "yaml/lines.h"

/* Go allows a tab on a blank line only after a plain scalar, so the two stay together. */
static size_t skip_tab_lines(struct str text, size_t end)
{
	for (size_t at = line_next(text, end); at < text.len; at = line_next(text, at)) {
		size_t first = skip_blanks(text, at);

		if (!is_break(str_at(text, first)))
			break;
		if (first != skip_spaces(text, at))
			end = first;
	}
	return end;
}

slots slots_of(struct yaml collection)
{
	const struct yaml_node *node = yaml_node(collection);
	struct str text = collection.doc->text;
	bool flow = node->flags & YAML_FLOW;
	size_t at = node->start + (flow ? 1U : 0U);
	slots all = { 0 };

	for (struct yaml child = yaml_first(collection); child.doc; child = yaml_next(child)) {
		at = skip_to_token(text, at);
		if (flow && str_at(text, at) == ',')
			at = skip_to_token(text, at + 1);
		if (node->kind == YAML_MAPPING)
			child = yaml_value_of(child);
		size_t end = yaml_node(child)->end;

		VEC_PUSH(&all,
			 (struct slot){ at, flow ? end : skip_tab_lines(text, end), child, false });
		at = end;
	}
	return all;
}

size_t slots_column(struct yaml collection)
{
	size_t start = yaml_node(collection)->start;

	return start - line_start(collection.doc->text, start);
}

void slots_insert_lines(struct splice_list *splices, struct str text, size_t at, struct str lines)
{
	size_t next = line_next(text, at);

	if (!lines.len)
		return;
	/* A text that ended without a line end still does. */
	if (text.ptr[next - 1] != '\n') {
		struct str terminator = line_terminator(text, at);

		splice_add(splices, next, next, terminator);
		lines.len -= terminator.len;
	}
	splice_add(splices, next, next, lines);
}

static bool ends_in_block_scalar(const struct slot *slot)
{
	const struct yaml_node *node = yaml_node(slot->value);

	if (node->kind >= YAML_MAPPING)
		node = &slot->value.doc->nodes.items[node->after - 1];
	return node->kind == YAML_BLOCK;
}

/* Blank lines and indented comments would become part of a block scalar above them. */
static size_t skip_absorbable(struct str text, size_t at, size_t column)
{
	while (at < text.len) {
		size_t first = skip_blanks(text, at);

		if (!is_break(str_at(text, first)) &&
		    (text.ptr[first] != '#' || first - at <= column))
			break;
		at = line_next(text, at);
	}
	return at;
}

/* An item's first key shares its line with the dash, so the first that stays takes its place. */
static const struct slot *close_up_to_dash(struct splice_list *splices, struct str text,
					   const slots *existing)
{
	const struct slot *first = existing->items, *kept = first;

	if (!existing->len || skip_blanks(text, line_start(text, first->start)) == first->start)
		return first;
	while (kept->removed && kept + 1 < first + existing->len)
		kept++;
	if (kept->removed)
		return first;
	if (kept != first)
		splice_add(splices, first->start, kept->start, str_of(""));
	return kept;
}

static void rewrite_block(struct splice_list *splices, struct str text, const slots *existing,
			  const outcomes *added, struct layout layout)
{
	const struct slot *kept = NULL, *first = close_up_to_dash(splices, text, existing);
	struct buf lines = { 0 };
	size_t removed_to = 0;

	VEC_EACH(outcome, added)
		emit_block_entry(&lines, outcome, layout);
	VEC_EACH(slot, existing) {
		if (slot < first)
			continue;
		if (!slot->removed) {
			kept = slot;
			continue;
		}

		size_t start = line_start(text, slot->start), end = line_next(text, slot->end);

		if (lines.len)
			kept = NULL;
		if (kept && ends_in_block_scalar(kept)) {
			start = removed_to > kept->end ? removed_to : start;
			end = skip_absorbable(text, end, layout.indent);
		}
		/* New lines take the place of the first removed, for the shortest diff. */
		splice_add(splices, start, end, buf_str(&lines));
		lines.len = 0;
		removed_to = end;
	}
	if (existing->len)
		slots_insert_lines(splices, text, existing->items[existing->len - 1].end,
				   buf_str(&lines));
	buf_free(&lines);
}

/* One entry to a line if that is how the collection is written. */
static void add_flow_separator(struct buf *out, struct str text, const struct slot *first)
{
	size_t indent = first->start;

	while (indent && is_blank(text.ptr[indent - 1]))
		indent--;
	buf_putc(out, ',');
	if (!indent || text.ptr[indent - 1] != '\n') {
		buf_putc(out, ' ');
		return;
	}
	buf_add(out, line_terminator(text, indent - 1));
	buf_add(out, str_slice(text, indent, first->start));
}

static void rewrite_flow(struct splice_list *splices, struct yaml collection, const slots *existing,
			 const outcomes *added)
{
	struct str text = collection.doc->text;
	size_t count = existing->len, tail = count;
	const struct slot *all = existing->items;
	struct buf entries = { 0 };

	while (tail && all[tail - 1].removed)
		tail--;
	for (size_t i = 0; i < tail; i++)
		if (all[i].removed)
			splice_add(splices, all[i].start, all[i + 1].start, str_of(""));
	if (tail == count && !added->len)
		return;

	size_t end = count ? all[count - 1].end : yaml_node(collection)->start + 1U;
	size_t first = count ? all[0].start : end, start = tail ? all[tail - 1].end : first;

	/* To Go, `a:,` and `a:}` begin a key that contains the colon. */
	if (tail && yaml_node(all[tail - 1].value)->start == start)
		buf_putc(&entries, ' ');
	VEC_EACH(outcome, added) {
		if (count && (tail || outcome != added->items))
			add_flow_separator(&entries, text, all);
		else if (outcome != added->items)
			buf_puts(&entries, ", ");
		emit_flow_entry(&entries, outcome);
	}
	splice_add(splices, start, end, buf_str(&entries));
	buf_free(&entries);
}

void slots_rewrite(struct splice_list *splices, struct yaml collection, const slots *existing,
		   const outcomes *added, struct layout layout)
{
	if (yaml_node(collection)->flags & YAML_FLOW)
		rewrite_flow(splices, collection, existing, added);
	else
		rewrite_block(splices, collection.doc->text, existing, added, layout);
}
