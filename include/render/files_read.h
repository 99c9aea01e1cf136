/*
 * The files that a render may read, found without rendering.
 */
#ifndef HOOK2WAVE_RENDER_FILES_READ_H
#define HOOK2WAVE_RENDER_FILES_READ_H

#include "render/request.h"

/* Each appends paths that are in the repository's arena. The second takes a whole folder, as a
 * chart does. */
bool files_read_by(const struct request *request, text_list *files, struct failure *failure);
bool files_read_under(const struct repository *repository, text_list *files,
		      struct failure *failure);

#endif
