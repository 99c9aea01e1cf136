/*
 * All that POSIX lacks. Each says what it does on a system other than Linux.
 */
#ifndef HOOK2WAVE_BASE_SYSTEM_H
#define HOOK2WAVE_BASE_SYSTEM_H

#include "base/str.h"

#include <sys/types.h>

/* FNM_CASEFOLD, which every Unix has, but which glibc shows only on request. */
extern const int system_fnm_casefold;

/* Differs from run to run. */
uint64_t system_salt(void);

/* A path to this program, or "" elsewhere. */
const char *system_own_program(void);

/* Opens a file that has no name. It fails elsewhere, and on some file systems. */
int system_open_unnamed(int folder, const char *path, bool is_named_later, mode_t mode);
bool system_give_name(int fd, int folder, const char *name);

/* Whether the links in that real folder stand for open descriptors, as /dev/stdout's does. */
bool system_holds_descriptors(const char *folder);

/* In a new child: has it killed when `parent` ends, however that ends. Elsewhere it lives on. */
void system_end_with(pid_t parent);

#endif
