/*
 * --output-dir: one file for each resource.
 *
 * Whatever can be refused is refused before the folder is touched. A file is listed
 * in the ledger before it is written and until it is deleted, so a run that is
 * killed at any point is finished by the next.
 */
#ifndef HOOK2WAVE_OUTPUT_TO_FOLDER_H
#define HOOK2WAVE_OUTPUT_TO_FOLDER_H

#include "release/rewrite.h"

/* Its name is borrowed, and its content is in the release's spool. */
struct output_file {
	const char *name;
	struct pieces content;
};

/* The caller frees `items`. */
typedef VEC(struct output_file) output_files;

/* These two are for a Component. */
bool output_write_files(const char *path, struct release *release, const output_files *files,
			struct failure *failure);

/* Touches nothing. `stale` gets the path of a file that differs, is missing or is left over. */
bool output_compare_files(const char *path, struct release *release, const output_files *files,
			  const char **stale, struct failure *failure);

/* `removed` gets the names of the files that it has deleted. The caller frees its `items`. */
bool output_to_folder(const char *path, struct release *release, bool allows_prune,
		      text_list *removed, struct failure *failure);

#endif
