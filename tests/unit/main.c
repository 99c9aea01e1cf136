#include "unit.h"

#include "base/mem.h"

static VEC(struct CMUnitTest) tests;

void unit_register(const char *name, CMUnitTestFunction test)
{
	VEC_PUSH(&tests, (struct CMUnitTest){ .name = name, .test_func = test });
}

int main(void)
{
	return _cmocka_run_group_tests("unit", tests.items, tests.len, NULL, NULL);
}
