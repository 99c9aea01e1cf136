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

static void assert_taken(const char *text)
{
	struct config config = { 0 };
	struct failure failure = { 0 };

	if (!config_load_text(&config, str_of(text), "config", &failure))
		fail_msg("%s", buf_text(&failure.message));
	config_free(&config);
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

#define TEN "abcdefghij"
#define LONGEST TEN TEN TEN TEN TEN TEN "abc"

TEST(the_keys_and_values_that_kubernetes_takes)
{
	static const char *const refused[] = { "''",
					       "-a",
					       "a-",
					       "a/",
					       "/a",
					       "a_b/c",
					       "a/b/c",
					       LONGEST "d",
					       "a/" LONGEST "d",
					       LONGEST LONGEST LONGEST LONGEST "ab/c" };
	struct arena arena = { 0 };

	assert_taken(RULE("", "annotations: {a_b: c, " LONGEST
			      ": c, " LONGEST LONGEST LONGEST LONGEST "a/b: c}"));
	ARRAY_EACH(key, refused) {
		assert_refused(arena_printf(&arena, RULE("", "annotations: {%s: c}"), *key),
			       "not an annotation key");
		assert_refused(arena_printf(&arena, RULE("", "labels: {%s: c}"), *key),
			       "not accept the label");
	}
	assert_taken(RULE("", "labels: {a: '', b: null, c: " LONGEST "}"));
	assert_refused(RULE("", "labels: {a: " LONGEST "d}"), "not accept the label");
	assert_refused(RULE("", "annotations: {a: \"\\0\"}"), "binary data");
	assert_refused(RULE("labels: {a: null}", ""), "needs a text");
	arena_free(&arena);
}

TEST(the_waves_that_a_rule_can_give)
{
	assert_taken(RULE("", "wave: 1000000000000000"));
	assert_taken(RULE("", "wave: -1000000000000000"));
	assert_taken(RULE("", "wave: +0"));
	assert_taken(RULE("", "annotations: {argocd.argoproj.io/sync-wave: null, a: early}"));
	assert_refused(RULE("", "wave: 1000000000000001"), "whole number");
	assert_refused(RULE("", "wave: -1000000000000001"), "whole number");
	assert_refused(RULE("", "wave: -01"), "whole number");
	assert_refused(RULE("", "wave: +01"), "whole number");
	assert_refused(RULE("", "annotations: {argocd.argoproj.io/sync-wave: early}"),
		       "whole number");
}

TEST(what_a_match_can_name)
{
	assert_taken(RULE("event: [crd-install, PreSync, Pre-Install, 'pre-*']", ""));
	assert_refused(RULE("event: pre-instal", ""), "did you mean");
	assert_refused(RULE("kind: []", ""), "matches nothing");
	assert_refused(RULE("knd: a", "except: {}"), "did you mean");
	assert_refused(RULE("", "except: {knd: a}"), "did you mean");
	assert_refused(RULE("annotations: a", ""), "must be a mapping");
	assert_refused(RULE("", "before: null"), "needs a match");
	assert_refused(RULE("", "after: {knd: a}"), "did you mean");
}

TEST(each_setting_is_checked)
{
	static const struct {
		const char *text, *cause;
	} cases[] = {
		{ "engine: a", "engine" },
		{ "operation: a", "operation" },
		{ "pruneLast: a", "pruneLast" },
		{ "strict: a", "true or false" },
		{ "openShift: a", "true or false" },
		{ "gatePullSecrets: {}", "needs a text" },
		{ "trackingLabels: {}", "needs a text" },
		{ "gateImage: 1", "one image" },
		{ "gateImage: ''", "one image" },
		{ "gateImage: a b", "one image" },
		{ "argocd: {verison: 3.1}", "did you mean" },
		{ "argocd: {tracking: a}", "tracking" },
		{ "argocd: {version: 3}", "a version of Argo CD" },
		{ "argocd: {version: 3.x}", "a version of Argo CD" },
		{ "argocd: {version: 0.9}", "a version of Argo CD" },
		{ "argocd: {version: 3.-1}", "a version of Argo CD" },
		{ "argocd: {version: 3.1000}", "a version of Argo CD" },
		{ "rules: {}", "must be a list" },
		{ "ignore: [{}]", "names no" },
		{ "ignore: [{finding: no-name, keep: true}]", "keep" },
		{ "ignore: [{finding: {}}]", "needs a text" },
		{ "ignore: [{finding: no-name, keepCorrection: a}]", "true or false" },
	};

	assert_taken("{argocd: {version: v1.0.5+abc}, rules: null}");
	ARRAY_EACH(each, cases)
		assert_refused(each->text, each->cause);
}
