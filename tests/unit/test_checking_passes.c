/* The passes that edit a step or only report, each alone. */
#include "fixture.h"

static void run(step_pass *pass, const char *release, struct setting setting)
{
	struct plan *plan = given(release, setting);

	pass(plan, plan->steps.items[0]);
}

#define WITH_TTL(ttl)                                                                              \
	OBJECT("batch/v1", "Job", "a", PRE, "spec: {ttlSecondsAfterFinished: " #ttl "}")

TEST(a_short_ttl_gives_way_to_hook_succeeded)
{
	run(replace_short_ttl, WITH_TTL(59), DEFAULTS);
	assert_contains(rewritten(), "BeforeHookCreation,HookSucceeded");
	run(replace_short_ttl, WITH_TTL(60), DEFAULTS);
	assert_verdict(SHORT_TTL, NULL, "none");
}

TEST(several_numbers_are_quoted_under_one_finding)
{
	run(quote_annotations, SECRET("a", "j: 010, k: yes"), DEFAULTS);
	assert_contains(rewritten(), "j: \"8\", k: \"true\"");
}

static void apply_large(const char *annotations)
{
	struct buf release = { 0 };

	buf_printf(&release, CORE("ConfigMap", "a", "%s", "data: {k: x%0*d}"), annotations,
		   APPLY_LIMIT, 0);
	run(apply_on_server, buf_text(&release), DEFAULTS);
	buf_free(&release);
}

TEST(a_large_object_is_applied_on_the_server_unless_the_chart_forbids_it)
{
	apply_large("");
	assert_true(has_option("ConfigMap/a", "ServerSideApply=true"));
	apply_large(ARGO("sync-options", "ServerSideApply=false"));
	assert_verdict(TOO_LARGE, "ConfigMap/a", "warning");
}

TEST(backups_keep_every_label_but_the_tracking_one)
{
	run(protect_backups,
	    "{apiVersion: velero.io/v1, kind: Schedule, metadata: {labels: "
	    "{app.kubernetes.io/instance: a, team: b}}}",
	    DEFAULTS);
	assert_contains(rewritten(), "{\"labels\": {\"team\": \"b\"}}");
}

TEST(a_post_hook_of_an_unknown_kind_skips_its_dry_run)
{
	skip_dry_runs(given(OBJECT("example.com/v1", "Widget", "a", POST, "") SECRET("b", POST),
			    DEFAULTS));
	assert_true(has_option("Widget/a", "SkipDryRunOnMissingResource=true"));
	assert_false(has_option("Secret/b", "SkipDryRunOnMissingResource=true"));
}

TEST(a_dropped_need_is_an_error_for_a_task_only)
{
	check_dropped_needs(given(SECRET("x", "") JOB("a", PRE, MOUNTS("x"))
					  APP("web", "", MOUNTS("x")),
				  CONFIG("rules: [{match: {name: x}, hooks: drop}]")));
	assert_verdict(DROPPED_NEED, "Job/a", "error");
	assert_verdict(DROPPED_NEED, "Deployment/web", "warning");
}

TEST(under_helm_a_pre_hook_s_need_must_stay_a_hook)
{
	check_unhooked_needs(given(SECRET("x", PRE) JOB("a", PRE, MOUNTS("x")),
				   (struct setting){ "rules: [{match: {name: x}, hooks: strip}]",
						     .engine = &engine_helm }));
	assert_verdict(UNHOOKED_NEED, "Secret/x", "error");
}

TEST(a_renamed_job_may_name_itself)
{
	check_renamed_jobs(
		given(JOB("a", PRE, RUNS("a")), CONFIG("rules: [{match: {}, run: on-change}]")));
	assert_verdict(RENAMED_JOB, NULL, "none");
	check_renamed_jobs(given(JOB("a", PRE, "") APP("web", "", AWAITS("a")),
				 CONFIG("rules: [{match: {}, run: on-change}]")));
	assert_verdict(RENAMED_JOB, NULL, "warning");
}

TEST(tasks_of_one_wave_are_noted_if_helm_runs_both)
{
	check_same_weight_tasks(
		given(JOB("a", PRE, "") JOB("b", PRE, "") JOB("c", POST, ""), DEFAULTS));
	assert_verdict(SAME_WEIGHT_TASKS, "Job/b", "note");
	assert_verdict(SAME_WEIGHT_TASKS, "Job/c", "none");
}

TEST(a_weight_matters_only_on_a_hook_that_a_sync_runs)
{
	run(check_hook_annotations, JOB("a", PRE WEIGHT(x), ""), DEFAULTS);
	assert_verdict(BAD_WEIGHT, "Job/a", "warning");
	run(check_hook_annotations, JOB("a", HOOK("test") WEIGHT(x), ""), DEFAULTS);
	assert_verdict(BAD_WEIGHT, "Job/a", "none");
}

TEST(replace_on_a_hook_is_reported)
{
	run(check_lifecycle, JOB("a", PRE ARGO("sync-options", "Replace=true"), ""), DEFAULTS);
	assert_verdict(REPLACE_ON_HOOK, "Job/a", "warning");
}

TEST(an_unconverted_hook_is_only_a_note_if_a_rule_chose_it)
{
	run(check_unconverted_hook, SECRET("a", PRE), ENGINE(as_is));
	assert_verdict(DELETED_ON_EVERY_SYNC, "Secret/a", "warning");
	run(check_kept_hook, SECRET("a", PRE), CONFIG("rules: [{match: {}, hooks: keep}]"));
	assert_verdict(DELETED_ON_EVERY_SYNC, "Secret/a", "note");
}

TEST(an_empty_input_hides_unused_rules)
{
	check_input(given("", CONFIG("rules: [{match: {name: b}, wave: 1}]")));
	assert_verdict(NO_RESOURCES, NULL, "warning");
	assert_verdict(UNUSED_RULE, NULL, "none");
	check_input(given(SECRET("a", ""), CONFIG("rules: [{match: {name: b}, wave: 1}]")));
	assert_verdict(UNUSED_RULE, NULL, "warning");
}

TEST(a_secret_is_reported_only_on_its_way_to_a_folder)
{
	struct plan *plan = given(SECRET("a", ""), DEFAULTS);

	check_secret_in_output(plan, step_named("Secret/a"));
	assert_verdict(SECRET_IN_OUTPUT, NULL, "none");
	plan->options.writes_folder = true;
	check_secret_in_output(plan, step_named("Secret/a"));
	assert_verdict(SECRET_IN_OUTPUT, "Secret/a", "warning");
}

TEST(a_dropped_binding_is_missed_although_another_remains)
{
	planned(BINDING("x", "", "{kind: ServiceAccount, name: z}")
			BINDING("w", "", "{kind: ServiceAccount, name: z}")
				JOB("a", PRE, RUNS_AS("z")),
		CONFIG("rules: [{match: {name: x}, hooks: drop}]"));
	assert_verdict(DROPPED_NEED, "Job/a", "error");
}

TEST(a_dropped_test_hook_is_not_missed)
{
	planned(SECRET("x", HOOK("test")) JOB("a", PRE, MOUNTS("x")),
		CONFIG("rules: [{match: {name: x}, hooks: drop}]"));
	assert_verdict(DROPPED_NEED, NULL, "none");
}

TEST(a_huge_weight_keeps_its_side)
{
	given(JOB("a", PRE WEIGHT(-9000000000000000000), ""), DEFAULTS);
	assert_true(step_named("Job/a")->hook.weight == -LARGEST_WEIGHT);
}

TEST(only_a_kind_with_backups_takes_that_rule)
{
	given(SECRET("a", ""), CONFIG("rules: [{match: {}, protectBackups: true}]"));
	assert_int_equal(rules_choice(step_named("Secret/a")->rules, RULE_PROTECT_BACKUPS),
			 ANSWER_UNSET);
}
