/*
 * Lists the files that a path stands for, and reads them.
 */
#ifndef HOOK2WAVE_RELEASE_INPUTS_H
#define HOOK2WAVE_RELEASE_INPUTS_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"
#include "yaml/doc.h"
#include "yaml/split.h"
#include "yaml/value.h"

enum listing { REFUSE_CHARTS, PASS_OVER_CHARTS };

/* A folder gives its manifests at any depth, sorted, and anything else itself. Paths are in
 * `arena`. */
bool inputs_list(const char *path, enum listing how, struct arena *arena, text_list *files,
		 struct failure *failure);

/* "-" is standard input. `path` and `name` are borrowed for as long as any position is kept. */
bool inputs_read(const char *path, chunk_handler handle, void *context, struct failure *failure);
bool inputs_read_open(int fd, const char *name, chunk_handler handle, void *context,
		      struct failure *failure);

/* Hands on each document of a file, parsed. `name` stands for it in positions. */
bool inputs_visit(const char *path, const char *name, struct visitor visitor,
		  struct failure *failure);

/* The first document of a file, in `arena`. */
bool inputs_read_value(const char *path, const char *name, struct arena *arena,
		       const struct value **value, struct failure *failure);

#endif
