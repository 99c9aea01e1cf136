#include "fixture.h"

static VEC(struct CMUnitTest) tests;

void unit_register(const char *name, CMUnitTestFunction test)
{
	VEC_PUSH(&tests, (struct CMUnitTest){ name, test, .teardown_func = fixture_free });
}

int main(void)
{
	return _cmocka_run_group_tests("unit", tests.items, tests.len, NULL, NULL);
}
