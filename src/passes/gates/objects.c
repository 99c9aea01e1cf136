#include "passes/objects.h"

#include "base/escape.h"

struct slots {
	const struct slot *items;
	size_t len;
};

static const struct slot *slot_named(struct slots slots, struct str name)
{
	VEC_EACH(slot, &slots)
		if (str_is(name, slot->name))
			return slot;
	abort(); /* The templates are ours. */
}

static bool is_empty(const struct slot *slot)
{
	return !slot->text && !str_of(slot->yaml).len;
}

static void add_value(struct buf *out, const struct slot *slot, size_t indent)
{
	if (slot->text) {
		escape_quoted(out, str_of(slot->text));
		return;
	}
	for (struct str rest = str_trim(str_of(slot->yaml)), line; str_split(&rest, '\n', &line);) {
		if (line.ptr != slot->yaml) {
			buf_putc(out, '\n');
			buf_repeat(out, ' ', indent);
		}
		buf_add(out, line);
	}
}

/* Returns whether each slot of the line has a value. */
static bool fill_line(struct buf *out, struct str line, struct slots slots)
{
	struct str literal, name;

	while (str_split(&line, '<', &literal)) {
		buf_add(out, literal);
		if (!str_split(&line, '>', &name))
			break;

		const struct slot *slot = slot_named(slots, name);

		if (is_empty(slot))
			return false;
		add_value(out, slot, literal.len);
	}
	buf_putc(out, '\n');
	return true;
}

const char *object_fill(struct plan *plan, const char *template, const struct slot *slots,
			size_t count)
{
	struct buf text = { 0 };

	for (struct str rest = str_of(template), line; str_split(&rest, '\n', &line);) {
		size_t start = text.len;

		if (!line.len || str_starts(str_trim(line), "#"))
			continue;
		if (!fill_line(&text, line, (struct slots){ slots, count }))
			text.len = start;
	}
	return arena_take(&plan->arena, &text);
}

void object_add(struct plan *plan, const char *text, const struct step *cause)
{
	plan_add_document(plan,
			  plan_say(plan,
				   "# Added by hook2wave, to tell an install from an upgrade.\n%s",
				   text),
			  cause->resource->at);
}
