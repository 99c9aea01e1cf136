/*
 * What a command or a script appears to do, by its text. This is evidence and never proof.
 * All that is returned is in the arena that is given.
 */
#ifndef HOOK2WAVE_K8S_COMMANDS_H
#define HOOK2WAVE_K8S_COMMANDS_H

#include "k8s/tokens.h"

enum deed {
	DEED_CREATES = 1 << 0,	    /* creates or applies an object */
	DEED_CHECKS_FIRST = 1 << 1, /* asks the cluster before it acts, or lets that fail */
	DEED_FORCES_INIT = 1 << 2,  /* initialises or wipes without asking */
	DEED_STOPS = 1 << 3,	    /* scales or deletes workloads */
	DEED_MIGRATES = 1 << 4,	    /* speaks of migrations */
	DEED_SETS_UP_SCHEMA = 1 << 5,
	DEED_INITIALISES = 1 << 6, /* a cluster, or anything else */
	DEED_HANDLES_CRDS = 1 << 7,
	DEED_CLOSES_WEBHOOK = 1 << 8, /* sets a failurePolicy to Fail */
	DEED_READS_PREVIOUS = 1 << 9, /* takes a credential's value from before the upgrade */
	DEED_CALLS_API = 1 << 10,     /* with kubectl or curl, so its text shows what it does */
};

struct commands {
	unsigned deeds;
	struct token_set tokens;
	struct token_set targets; /* the objects that it asks the cluster about */
	struct token_set written; /* those of them that it changes */
};

/* `text` has one command to a line, and `variables` the values that those can use. */
struct commands commands_read(struct str text, struct str variables, struct arena *arena);

/* The same for a mounted script, of which only the few tokens that matter are kept. */
struct commands commands_read_script(struct str text, struct arena *arena);

/* The deeds that a name such as "db-migrate" suggests. */
unsigned commands_deeds_of_name(const char *name);

#endif
