#include "unit.h"

#include "config/config.h"

static void assert_refused(const char *text, const char *cause)
{
	struct config config = { 0 };
	struct failure failure = { 0 };

	assert_false(config_load_text(&config, str_of(text), "config", &failure));
	assert_non_null(strstr(buf_text(&failure.message), cause));
	config_free(&config);
	buf_free(&failure.message);
}

#define RULE(match, keys) "rules: [{match: {" match "}, " keys "}]\n"

TEST(an_unknown_rule_key_gets_the_nearest_spelling)
{
	assert_refused(RULE("", "hook: drop"), "did you mean \"hooks\"");
}

TEST(each_type_of_value_is_checked)
{
	assert_refused(RULE("", "hooks: [drop]"), "needs one word");
	assert_refused(RULE("", "awaited: maybe"), "true or false");
	assert_refused(RULE("", "wave: 010"), "whole number");
	assert_refused(RULE("", "annotations: {a b: c}"), "not an annotation key");
	assert_refused(RULE("", "trackingLabels: 'a,b'"), "as a list");
}

TEST(a_rule_needs_a_match)
{
	assert_refused("rules: [{wave: 1}]", "has no \"match\"");
}

TEST(a_later_format_is_refused_before_its_keys_are)
{
	assert_refused("{novelty: 1, version: 2}", "newer hook2wave");
}
