/*
 * --output-dir: one file for each resource.
 *
 * Whatever can be refused is refused before the folder is touched. A file is listed
 * in the ledger before it is written and until it is deleted, so a run that is
 * killed at any point is finished by the next.
 */
#ifndef HOOK2WAVE_OUTPUT_TO_FOLDER_H
#define HOOK2WAVE_OUTPUT_TO_FOLDER_H

#include "release/release.h"

bool output_to_folder(const char *path, struct release *release, struct failure *failure);

#endif
