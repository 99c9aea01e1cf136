#include "wording/reference.h"

#include "wording/format.h"

#include <ctype.h>

static void add_paragraph(struct buf *out, const char *label, const char *text)
{
	buf_printf(out, "\n\n%s: %c%s.", label, tolower((unsigned char)*text), text + 1);
}

void reference_of_cure(struct buf *out, enum finding_id id)
{
	struct remedy remedy = finding_remedies[id];
	bool is_rule = remedy.type == REMEDY_RULE;

	buf_puts(out, remedy.help);
	/* In a report, the lines for that resource follow. */
	if (str_ends(str_of(remedy.help), "add to the Application"))
		buf_puts(out, " what `hook2wave application` shows");
	if (!is_rule && remedy.type != REMEDY_CONFIG && remedy.type != REMEDY_COMMANDS) {
		buf_putc(out, '.');
		return;
	}
	buf_puts(out, ":\n\n");
	buf_puts(out, is_rule ? "    rules:\n      - match: {kind: KIND, name: NAME}\n" : "");
	format_indented(out, is_rule ? "        " : "    ", remedy.lines);
	out->len--;
}

void reference_of_finding(struct buf *out, enum finding_id id)
{
	static const char *const occasions[] = { NULL, "when it is deleted", "at an install",
						 "at an upgrade", "on every sync" };
	struct effect effect = finding_effects[id];

	buf_printf(out, "%s.", finding_entries[id].cause);
	if (effect.consequence)
		buf_printf(out, " As a warning, it gives the app the verdict `%s`, and strikes %s.",
			   consequence_names[effect.consequence], occasions[effect.when]);
	if (finding_entries[id].correction)
		add_paragraph(out, "What the rewrite does", finding_entries[id].correction);
	buf_printf(out, "\n\n%s: ", finding_entries[id].correction ? "Otherwise" : "Cure");
	reference_of_cure(out, id);
	add_paragraph(out, "Safe to ignore", finding_entries[id].ignorable);
}
