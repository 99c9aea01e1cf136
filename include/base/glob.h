/*
 * Argo CD's globs, which have {a,b}, and whose "*" takes in slashes.
 */
#ifndef HOOK2WAVE_BASE_GLOB_H
#define HOOK2WAVE_BASE_GLOB_H

#include <stdbool.h>

bool glob_fits(const char *glob, const char *text);

#endif
