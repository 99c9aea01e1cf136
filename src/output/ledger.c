#include "output/ledger.h"

#include "base/file.h"
#include "base/utf8.h"
#include "output/file_names.h"

#define HEADER "hook2wave-files 1"

bool ledger_is_in(const char *folder, struct arena *arena)
{
	return file_exists(arena_printf(arena, "%s/" LEDGER_NAME, folder));
}

void ledger_add(struct ledger *ledger, const char *name)
{
	if (table_add(&ledger->index, text_key(str_of(name))))
		VEC_PUSH(&ledger->names, name);
}

bool ledger_has(const struct ledger *ledger, const char *name)
{
	return table_has(&ledger->index, text_key(str_of(name)));
}

bool ledger_parse(struct ledger *ledger, struct str text, const char *path, struct arena *arena,
		  struct failure *failure)
{
	struct position at = { path, 1, 1 };

	text = utf8_skip_bom(text);
	/* Trimmed, since git may check it out with CRLF. */
	for (struct str line; str_split(&text, '\n', &line); at.line++) {
		line = str_trim(line);
		if (at.line == 1 && !str_is(line, HEADER))
			return FAIL(failure, at,
				    "expected \"" HEADER
				    "\": this list is damaged, or from a newer hook2wave");
		if (at.line == 1 || !line.len)
			continue;
		if (!file_name_is_ours(line) &&
		    !(ledger->is_of_component && str_is(line, KUSTOMIZATION_NAME)))
			return FAIL(failure, at,
				    "this is not the name of a file that hook2wave writes; is it a "
				    "merge conflict?");
		ledger_add(ledger, arena_text(arena, line));
	}
	return true;
}

void ledger_format(struct ledger *ledger, struct buf *out)
{
	texts_sort(&ledger->names);
	buf_puts(out, HEADER "\n");
	VEC_EACH(name, &ledger->names)
		buf_printf(out, "%s\n", *name);
}

void ledger_free(struct ledger *ledger)
{
	free(ledger->names.items);
	table_free(&ledger->index);
}
