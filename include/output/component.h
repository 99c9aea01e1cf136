/*
 * `patches`: the plan as a Kustomize Component.
 *
 * It has a JSON patch for each resource that changes, and a file for each that is added. A patch
 * first tests what it rests on, so that one which has gone stale fails the build.
 */
#ifndef HOOK2WAVE_OUTPUT_COMPONENT_H
#define HOOK2WAVE_OUTPUT_COMPONENT_H

#include "output/to_folder.h"

/* `reasons` has a line of text for each step, by index, or NULL. The release is rewritten.
 * `replaced` is the folder whose Component must not lose all of its work, or NULL. */
bool component_list_files(struct release *release, const char *const *reasons, const char *replaced,
			  output_files *files, struct failure *failure);

#endif
