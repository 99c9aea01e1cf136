#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/system.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

const int system_fnm_casefold = FNM_CASEFOLD;

uint64_t system_salt(void)
{
	static uint64_t salt;

	if (!salt && getentropy(&salt, sizeof(salt)))
		salt = (uintptr_t)&salt;
	return salt;
}

#ifdef __linux__

#include <sys/prctl.h>

#define OWN_FILES "/proc/self/fd"

const char *system_own_program(void)
{
	return "/proc/self/exe";
}

int system_open_unnamed(int folder, const char *path, bool is_named_later, mode_t mode)
{
	if (is_named_later && access(OWN_FILES, X_OK))
		return -1;
	return openat(folder, path, O_TMPFILE | O_RDWR | O_CLOEXEC | (is_named_later ? 0 : O_EXCL),
		      mode);
}

bool system_give_name(int fd, int folder, const char *name)
{
	char path[sizeof(OWN_FILES) + 16];

	(void)snprintf(path, sizeof(path), OWN_FILES "/%d", fd);
	return !linkat(AT_FDCWD, path, folder, name, AT_SYMLINK_FOLLOW);
}

bool system_holds_descriptors(const char *folder)
{
	return str_starts(str_of(folder), "/proc/");
}

void system_end_with(pid_t parent)
{
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (getppid() != parent)
		(void)raise(SIGKILL);
}

#else

#pragma GCC diagnostic ignored "-Wunused-parameter"

const char *system_own_program(void)
{
	return "";
}

int system_open_unnamed(int folder, const char *path, bool is_named_later, mode_t mode)
{
	return -1;
}

bool system_give_name(int fd, int folder, const char *name)
{
	return false;
}

bool system_holds_descriptors(const char *folder)
{
	return same_text(folder, "/dev");
}

void system_end_with(pid_t parent)
{
}

#endif
