/*
 * Writes to standard output, or replaces the file of --output-file atomically.
 */
#ifndef HOOK2WAVE_OUTPUT_TO_FILE_H
#define HOOK2WAVE_OUTPUT_TO_FILE_H

#include "output/writer.h"

/* A rewritten release, or if that is NULL a text. Both are borrowed. */
struct file_content {
	const struct release *release;
	struct str text;
};

/* `path` is NULL for standard output. */
bool output_to_file(const char *path, struct file_content content, struct failure *failure);

#endif
