/* Debian's libfyaml calls glibc's fortified functions, which musl lacks. These pass them on. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include <stdarg.h>
#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __vsnprintf_chk(char *out, size_t size, int flag, size_t room, const char *format, va_list args)
{
	(void)flag, (void)room;
	return vsnprintf(out, size, format, args);
}

int __snprintf_chk(char *out, size_t size, int flag, size_t room, const char *format, ...)
{
	va_list args;

	va_start(args, format);

	int length = __vsnprintf_chk(out, size, flag, room, format, args);

	va_end(args);
	return length;
}

int __vasprintf_chk(char **out, int flag, const char *format, va_list args)
{
	(void)flag;
	return vasprintf(out, format, args);
}

int __asprintf_chk(char **out, int flag, const char *format, ...)
{
	va_list args;

	va_start(args, format);

	int length = __vasprintf_chk(out, flag, format, args);

	va_end(args);
	return length;
}

int __vfprintf_chk(FILE *file, int flag, const char *format, va_list args)
{
	(void)flag;
	return vfprintf(file, format, args);
}

long __fdelt_chk(long fd)
{
	return fd / (long)(8 * sizeof(long));
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
