/*
 * Preloaded by test_faults.py. FAULT is "CALL NUMBER EFFECT": the numbered call of
 * `alloc`, `write` or `rename` fails (effect 0) or is interrupted by that signal.
 * SIGSEGV is a real fault, with ENOMEM left in errno.
 * With NO_TMPFILE set, the file system seems not to have O_TMPFILE.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The C library's own function, looked up once. */
#define NEXT(name)                                                                                 \
	static __typeof__(name) *next;                                                             \
	if (!next)                                                                                 \
	*(void **)&next = dlsym(RTLD_NEXT, #name)

static bool strikes(const char *call, int error)
{
	static long calls;
	const char *fault = getenv("FAULT");
	char *effect;

	if (!fault || strncmp(fault, call, strlen(call)) != 0 ||
	    ++calls != strtol(fault + strlen(call), &effect, 10))
		return false;

	int signal_number = (int)strtol(effect, NULL, 10);

	syscall(SYS_write, STDERR_FILENO, "struck\n", strlen("struck\n"));
	if (signal_number == SIGSEGV) {
		static char *volatile nowhere;

		*(volatile int *)&errno = ENOMEM;
		*nowhere = 0; /* NOLINT(clang-analyzer-core.NullDereference) */
	}
	if (signal_number)
		(void)raise(signal_number);
	errno = error;
	return !signal_number;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved. */
void *malloc(size_t size)
{
	NEXT(malloc);
	return strikes("alloc", ENOMEM) ? NULL : next(size);
}

void *calloc(size_t count, size_t size)
{
	NEXT(calloc);
	return strikes("alloc", ENOMEM) ? NULL : next(count, size);
}

void *realloc(void *memory, size_t size)
{
	NEXT(realloc);
	return strikes("alloc", ENOMEM) ? NULL : next(memory, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
	NEXT(aligned_alloc);
	return strikes("alloc", ENOMEM) ? NULL : next(alignment, size);
}

/* Short writes, so that a fault comes in the middle of a file. */
ssize_t write(int fd, const void *data, size_t size)
{
	if (fd != STDERR_FILENO && strikes("write", ENOSPC))
		return -1;
	return syscall(SYS_write, fd, data, size > 1 ? size - size / 4 : size);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to)
{
	return strikes("rename", ENOSPC)
		       ? -1
		       : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
}

int access(const char *path, int mode)
{
	if (getenv("NO_TMPFILE") && !strcmp(path, "/proc/self/fd"))
		return -1;
	return (int)syscall(SYS_faccessat, AT_FDCWD, path, mode);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
