/*
 * Expands the globs among an Application's values files, as Argo CD does.
 */
#ifndef HOOK2WAVE_CMP_VALUES_FILES_H
#define HOOK2WAVE_CMP_VALUES_FILES_H

#include "cmp/arguments.h"

/* A glob's files come in lexical order, less those that are named elsewhere. The caller resolves
 * each. */
bool values_files_expand(const struct repository *repository, const arguments *patterns,
			 bool ignores_missing, arguments *paths, struct failure *failure);

#endif
