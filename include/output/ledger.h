/*
 * An output folder's list of the files that hook2wave wrote there.
 *
 * Its name does not end like a manifest's, so Argo CD passes it over. The first
 * line gives the format's version, and each further line is a file's name.
 */
#ifndef HOOK2WAVE_OUTPUT_LEDGER_H
#define HOOK2WAVE_OUTPUT_LEDGER_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"
#include "base/table.h"

#define LEDGER_NAME ".hook2wave-files"

/* A zeroed ledger is empty. The names are borrowed. */
struct ledger {
	text_list names;
	struct table index;
	bool is_of_component; /* only then is a kustomization ours */
};

/* Whether hook2wave has written to that folder. */
bool ledger_is_in(const char *folder, struct arena *arena);

void ledger_add(struct ledger *ledger, const char *name);
bool ledger_has(const struct ledger *ledger, const char *name);

/* Adds the names in `text`, copied into `arena`. `path` is for messages. */
bool ledger_parse(struct ledger *ledger, struct str text, const char *path, struct arena *arena,
		  struct failure *failure);

/* Sorts the names, so that the text depends only on which they are. */
void ledger_format(struct ledger *ledger, struct buf *out);

void ledger_free(struct ledger *ledger);

#endif
