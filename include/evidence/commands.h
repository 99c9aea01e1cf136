/*
 * What a command or a script appears to do, by its text. This is evidence and never proof.
 * All that is returned is in the arena that is given.
 */
#ifndef HOOK2WAVE_EVIDENCE_COMMANDS_H
#define HOOK2WAVE_EVIDENCE_COMMANDS_H

#include "evidence/words.h"
#include "k8s/tokens.h"

struct commands {
	unsigned signs;
	struct token_set tokens;
	struct token_set targets; /* the objects that it asks the cluster about */
	struct token_set written; /* those of them that it changes */
};

/* `text` has one command to a line, and `variables` the values that those can use. */
struct commands commands_read(struct str text, struct str variables, struct arena *arena);

/* The same for a mounted script, of which only the few tokens that matter are kept. */
struct commands commands_read_script(struct str text, struct arena *arena);

#endif
