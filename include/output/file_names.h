/*
 * The names of the files in an output folder.
 *
 * A name depends only on its resource, so no other resource's coming or going renames
 * it. Users commit these files: the scheme must never change.
 */
#ifndef HOOK2WAVE_OUTPUT_FILE_NAMES_H
#define HOOK2WAVE_OUTPUT_FILE_NAMES_H

#include "base/arena.h"
#include "base/table.h"
#include "plan/plan.h"

#define KUSTOMIZATION_NAME "kustomization.yaml"

/* [NAMESPACE_]KIND[.GROUP]_NAME.yaml. `taken` counts the names given so far, to number copies. */
const char *file_name_for(const struct step *step, struct table *taken, struct arena *arena);

/* Whether the scheme could have given `name`. Nothing else is ever deleted. */
bool file_name_is_ours(struct str name);

#endif
