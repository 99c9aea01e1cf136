/*
 * Limits on input. Each is far above real use, and low enough that reaching it
 * is quick and fits a small container. docs/limits.md lists them for users.
 */
#ifndef HOOK2WAVE_BASE_LIMITS_H
#define HOOK2WAVE_BASE_LIMITS_H

enum {
	LIMIT_DOCUMENT_MIB = 64,
	LIMIT_DOCUMENT_VALUES = 3000000,
	LIMIT_NESTING = 500,
	LIMIT_ALIAS_MIB = 16,
	LIMIT_RESOURCES = 150000,
	LIMIT_CONFIG_MIB = 4,
	LIMIT_APPS = 20000,
	LIMIT_APP_LEVELS = 20,	/* of apps that render apps */
	LIMIT_REHEARSED = 2000, /* resources that --stream keeps, to tell what it missed */
};

#define MIB(count) ((size_t)(count) << 20)

#endif
