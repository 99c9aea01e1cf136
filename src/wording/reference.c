#include "wording/reference.h"

#include "wording/format.h"

#include <ctype.h>

static void add_paragraph(struct buf *out, const char *label, const char *text)
{
	buf_printf(out, "\n\n%s: %c%s.", label, tolower((unsigned char)*text), text + 1);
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
	add_paragraph(out, finding_entries[id].correction ? "Where it cannot" : "Cure",
		      finding_remedies[id].help);
	add_paragraph(out, "Safe to ignore", finding_entries[id].ignorable);
}
