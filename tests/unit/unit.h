/*
 * cmocka, with the headers that it wants first. A file of TESTs needs nothing more: main.c runs
 * them.
 */
#ifndef HOOK2WAVE_TESTS_UNIT_UNIT_H
#define HOOK2WAVE_TESTS_UNIT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

void unit_register(const char *name, CMUnitTestFunction test);

#define TEST(name)                                                                                 \
	static void name(void **state);                                                            \
	__attribute__((constructor)) static void register_##name(void)                             \
	{                                                                                          \
		unit_register(#name, name);                                                        \
	}                                                                                          \
	static void name(__attribute__((unused)) void **state)

#endif
