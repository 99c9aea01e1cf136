/*
 * Which objects a command or a manifest writes, and which it only names. This is a guess.
 */
#ifndef HOOK2WAVE_EVIDENCE_WRITES_H
#define HOOK2WAVE_EVIDENCE_WRITES_H

#include "k8s/resource.h"

/* Zeroed, it is empty. The caller keeps or frees both lists. */
struct writes {
	token_list objects;   /* each name's token, and its rights_token() for each kind */
	token_list keys;      /* every word, since any may be a key of the data */
	unsigned by_variable; /* of enum writable: the kinds whose name is in a variable */
	struct {
		unsigned kinds;
		bool has_kind, is_in_metadata;
		size_t indent; /* of the keys of metadata, plus 1; or 0 */
		struct str name;
	} manifest;
};

/* For a command that is known to write something. */
void writes_read_command(struct writes *writes, struct str command);

/* For each line of a here-document that is applied, and then with "---". */
void writes_read_manifest(struct writes *writes, struct str line);

/* Adds the tokens of an object of that name, for each of the kinds. */
void writes_add_object(token_list *objects, unsigned kinds, uint64_t name);

#endif
