/*
 * Expands the globs among an Application's values files, as Argo CD does.
 */
#ifndef HOOK2WAVE_RENDER_VALUES_FILES_H
#define HOOK2WAVE_RENDER_VALUES_FILES_H

#include "base/mem.h"
#include "render/repository.h"

/* A glob's files come in lexical order, less those that are named elsewhere. The caller resolves
 * each. */
bool values_files_expand(const struct repository *repository, const text_list *patterns,
			 bool ignores_missing, text_list *paths, struct failure *failure);

#endif
