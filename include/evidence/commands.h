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
	struct token_set targets;	    /* the objects that it asks the cluster about */
	struct token_set written;	    /* whose content it changes; see evidence/writes.h */
	struct token_set keys;		    /* of data, that it may set in those */
	struct token_set deleted, labelled; /* which it does not need for its work */
	struct token_set labels;	    /* the keys of those that it sets */
	struct token_set member_services;   /* through which it calls single pods */
	struct token_set values;	    /* that its variables hold */
	unsigned with_variables;	    /* the signs of the commands that use one */
	unsigned written_by_variable;	    /* of enum writable: the kinds whose name is in one */
};

/* `text` has one command to a line, and `variables` the values that those can use. */
struct commands commands_read(struct str text, struct str variables, struct arena *arena);

/* Adds what a mounted script does, with the variables that `commands` gives it. */
void commands_add_script(struct commands *commands, const struct commands *script,
			 struct arena *arena);

/* Those of the `wanted` signs that a command shows, the hosts that it calls aside. */
unsigned commands_signs(struct str command, unsigned wanted);

/* The same for a mounted script, of which only the few tokens that matter are kept. */
struct commands commands_read_script(struct str text, struct arena *arena);

#endif
