/*
 * Finds the signs of evidence/words.def in a text. A sign is a guess, and never proof.
 */
#ifndef HOOK2WAVE_EVIDENCE_WORDS_H
#define HOOK2WAVE_EVIDENCE_WORDS_H

#include "base/buf.h"

/* What a command appears to do. */
enum sign {
	SIGN_CALLS_API = 1 << 0, /* with kubectl or curl, so its text shows what it does */
	SIGN_ASKS_CLUSTER = 1 << 1,
	SIGN_WRITES = 1 << 2,  /* changes an object */
	SIGN_CREATES = 1 << 3, /* creates or applies an object */
	SIGN_REPLACES = 1 << 4,
	SIGN_CHECKS_FIRST = 1 << 5, /* asks the cluster before it acts, or lets that fail */
	SIGN_MAY_QUIT = 1 << 6,
	SIGN_TOLERATES_FAILURE = 1 << 7,
	SIGN_FORCES_INIT = 1 << 8, /* initialises or wipes without asking */
	SIGN_STOPS_WORKLOADS = 1 << 9,
	SIGN_MIGRATES = 1 << 10,
	SIGN_SETS_UP_SCHEMA = 1 << 11,
	SIGN_INITIALISES = 1 << 12, /* a cluster, or anything else */
	SIGN_HANDLES_CRDS = 1 << 13,
	SIGN_HANDLES_SECRETS = 1 << 14,
	SIGN_CLOSES_WEBHOOK = 1 << 15, /* sets a failurePolicy to Fail */
	SIGN_MAKES_CERTIFICATE = 1 << 16,
	SIGN_ONLY_PRINTS = 1 << 17,
	SIGN_WAITS = 1 << 18,
	SIGN_NAMES_JOBS = 1 << 19,
	SIGN_IS_KUBECTL_VERB = 1 << 20,
	SIGN_READS_PREVIOUS = 1 << 21, /* a credential's value from before the upgrade */
	SIGN_DELETES = 1 << 22,
	SIGN_LABELS = 1 << 23,	/* or annotates */
	SIGN_APPLIES = 1 << 24, /* with kubectl apply */
	SIGN_NAMES_DATA = 1 << 25,
	SIGN_REMAKES = 1 << 26,	    /* makes again what it has deleted */
	SIGN_COUNTS_PODS = 1 << 27, /* of a Job, where others ask whether it is complete */
};

/* What a name appears to stand for. */
enum name_sign {
	NAME_OF_PREVIOUS_CREDENTIAL = 1 << 0, /* a variable or a volume */
	NAME_OF_HOST = 1 << 1,		      /* a variable */
	NAME_OF_KUBECTL = 1 << 2,	      /* an image */
	NAME_OF_VERSION = 1 << 3,	      /* a label */
	NAME_OF_DATA_PORT = 1 << 4,	      /* a port's number */
	NAME_OF_OPERATOR = 1 << 5,	      /* this and the next two: a workload */
	NAME_OF_CONTROLLER = 1 << 6,
	NAME_OF_MANAGER = 1 << 7,
	NAME_OF_PREVIOUS = 1 << 8,	 /* a Secret's volume, or where it is mounted */
	NAME_OF_CREDENTIAL = 1 << 10,	 /* a key of a chart's values */
	NAME_OF_REVISION = 1 << 9,	 /* a label */
	NAME_OF_ENCODING = 1 << 11,	 /* a word that comes with a key, a hash or a time */
	NAME_OF_DATABASE_PORT = 1 << 12, /* one of those that a migration is for */
};

/* Each gives those of the `wanted` signs that the text shows. */
unsigned words_in_command(struct str command, unsigned wanted);
unsigned words_in_name(struct str name, unsigned wanted);

/* The signs of a command that a Job's or a container's name suggests, such as "db-migrate". */
unsigned words_suggested_by_name(struct str name);

/* Whether `name` has those words in a row, as "rel-cert-manager-webhook" has "cert-manager". */
bool words_are_in_name(struct str name, const char *words);

enum { MOST_SIGN_ROWS = 96 };

/* For the many commands of one script: the few rows that its whole text could show. */
struct script_rows {
	uint8_t items[MOST_SIGN_ROWS];
	size_t len;
};

struct script_rows words_rows_of_script(struct str script);
unsigned words_in_script_line(const struct script_rows *rows, struct str command);

#endif
