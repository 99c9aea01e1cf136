#include "fixture.h"

#define RULE(match, keys) "rules: [{match: {" match "}, " keys "}]\n"

TEST(an_unknown_rule_key_gets_the_nearest_spelling)
{
	assert_contains(refusal_of(RULE("", "hook: drop")), "did you mean \"hooks\"");
}

TEST(each_type_of_value_is_checked)
{
	assert_contains(refusal_of(RULE("", "hooks: [drop]")), "needs one word");
	assert_contains(refusal_of(RULE("", "awaited: maybe")), "true or false");
	assert_contains(refusal_of(RULE("", "wave: 010")), "whole number");
	assert_contains(refusal_of(RULE("", "annotations: {a b: c}")), "not an annotation key");
	assert_contains(refusal_of(RULE("", "trackingLabels: 'a,b'")), "as a list");
}

TEST(a_rule_needs_a_match)
{
	assert_contains(refusal_of("rules: [{wave: 1}]"), "has no \"match\"");
}

TEST(a_later_format_is_refused_before_its_keys_are)
{
	assert_contains(refusal_of("{novelty: 1, version: 2}"), "newer hook2wave");
}

TEST(the_last_rule_wins_key_by_key)
{
	given(JOB("a", PRE, ""), CONFIG("rules: [{match: {kind: Job}, wave: 1, hooks: convert}, "
					"{match: {name: a}, wave: 2}]"));
	assert_int_equal(wave_of("Job/a"), 2);
	assert_false(step_named("Job/a")->place.is_hook);
}

TEST(a_wave_of_zero_is_a_wave)
{
	given(JOB("a", PRE, ""), CONFIG(RULE("", "wave: 0")));
	assert_int_equal(wave_of("Job/a"), 0);
	assert_true(step_named("Job/a")->place.is_fixed);
}

TEST(except_takes_back_part_of_a_match)
{
	given(SECRET("a1", "") SECRET("a2", ""),
	      CONFIG(RULE("name: a*", "except: {name: '*2'}, wave: 3")));
	assert_int_equal(wave_of("Secret/a1"), 3);
	assert_int_equal(wave_of("Secret/a2"), 0);
}

TEST(kinds_match_in_any_case_and_core_is_the_empty_group)
{
	given(SECRET("a", "") APP("a", "", ""),
	      CONFIG(RULE("group: core, kind: [SECRET, deployment]", "wave: 3")));
	assert_int_equal(wave_of("Secret/a"), 3);
	assert_int_equal(wave_of("Deployment/a"), 0);
}

TEST(only_a_rule_that_names_its_event_deploys_an_uninstall_job)
{
	given(JOB("a", HOOK("pre-delete"), ""), CONFIG(RULE("event: pre-*", "hooks: convert")));
	assert_false(step_is_applied(step_named("Job/a")));
	given(JOB("a", HOOK("pre-delete"), ""),
	      CONFIG(RULE("event: pre-delete", "hooks: convert")));
	assert_true(step_is_applied(step_named("Job/a")));
}

TEST(keep_correction_silences_without_disabling)
{
	given(SECRET("a", ""),
	      CONFIG("ignore: [{finding: twin, keepCorrection: true}, {finding: late-need}]"));
	assert_true(step_silences(step_named("Secret/a"), FINDING_TWIN));
	assert_false(step_disables(step_named("Secret/a"), FINDING_TWIN));
	assert_true(step_disables(step_named("Secret/a"), FINDING_LATE_NEED));
}
