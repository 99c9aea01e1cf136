/* The passes that move steps, each alone, and then where their order matters. */
#include "fixture.h"

TEST(an_operation_drops_the_other_s_tasks_but_nothing_that_lasts)
{
	given(JOB("a", HOOK("pre-install"), "") SECRET("b", HOOK("pre-install"))
		      JOB("c", HOOK("post-install,pre-upgrade"), ""),
	      (struct setting){ .operation = OPERATION_UPGRADE });
	assert_true(step_is_dropped(step_named("Job/a")));
	assert_true(step_is_applied(step_named("Secret/b")));
	assert_int_equal(wave_of("Job/c"), -1000);
}

TEST(under_helm_a_lasting_hook_stays_one)
{
	given(SECRET("a", PRE), ENGINE(helm));
	assert_true(step_named("Secret/a")->place.is_hook);
}

TEST(under_pulumi_tasks_are_ordinary_and_delete_hooks_are_dropped)
{
	check_lost_lifecycle(
		given(JOB("a", PRE, "") JOB("b", HOOK("pre-delete"), ""), ENGINE(pulumi)));
	assert_false(step_named("Job/a")->place.is_hook);
	assert_true(step_is_dropped(step_named("Job/b")));
	assert_verdict(DROPPED_HOOKS, NULL, "warning");
	assert_verdict(PERMANENT_HELPER, NULL, "none");
}

TEST(the_offset_clears_ordinary_waves_on_both_sides)
{
	widen_offset(given(SECRET("a", ARGO("sync-wave", "-1000")) JOB("b", PRE, ""), DEFAULTS));
	assert_int_equal(wave_of("Job/b"), -10000);
	widen_offset(given(SECRET("a", ARGO("sync-wave", "999")) JOB("b", POST WEIGHT(-1), ""),
			   DEFAULTS));
	assert_int_equal(wave_of("Job/b"), 9999);
}

TEST(a_pre_sync_task_pins_only_pre_hooks)
{
	pin_needs(given(SECRET("x", PRE) CORE("ServiceAccount", "z", POST, "")
				JOB("a", ARGO("hook", "PreSync"), MOUNTS("x") RUNS_AS("z")),
			DEFAULTS));
	assert_verdict(PINNED_NEED, "Secret/x", "corrected with a warning");
	assert_verdict(PINNED_NEED, "ServiceAccount/z", "none");
}

TEST(of_twins_the_ordinary_one_stays_in_the_earlier_wave)
{
	merge_twins(given(SECRET("x", "") SECRET("x", PRE), DEFAULTS));
	assert_int_equal(step_named("Secret/x")->index, 0);
	assert_int_equal(wave_of("Secret/x"), -1000);
}

TEST(of_hook_twins_the_one_that_helm_applies_last_stays)
{
	merge_twins(given(SECRET("x", POST) SECRET("x", PRE), DEFAULTS));
	assert_int_equal(step_named("Secret/x")->index, 0);
}

TEST(duplicates_stop_only_pulumi)
{
	merge_twins(given(SECRET("x", "") SECRET("x", ""), DEFAULTS));
	assert_verdict(DUPLICATE, "Secret/x", "warning");
	merge_twins_or_refuse(given(SECRET("x", "") SECRET("x", ""), ENGINE(pulumi)));
	assert_verdict(DUPLICATE, "Secret/x", "error");
}

TEST(later_upgrade_tasks_follow_the_first_that_is_delayed)
{
	delay_upgrade_tasks(given(SECRET("x", "") JOB("a", HOOK("pre-upgrade") WEIGHT(1), "")
					  JOB("b", HOOK("pre-upgrade") WEIGHT(2), MOUNTS("x"))
						  JOB("c", HOOK("pre-upgrade") WEIGHT(3), ""),
				  DEFAULTS));
	assert_int_equal(wave_of("Job/a"), -999);
	assert_true(wave_of("Job/b") >= 0 && wave_of("Job/c") >= wave_of("Job/b"));
}

TEST(an_awaited_job_brings_post_hooks_up_to_its_own_weight)
{
	advance_awaited_jobs(given(APP("web", "", AWAITS("a")) JOB("a", POST WEIGHT(2), "") SECRET(
					   "same", POST WEIGHT(2)) SECRET("later", POST WEIGHT(3)),
				   DEFAULTS));
	assert_int_equal(wave_of("Job/a"), 0);
	assert_int_equal(wave_of("Secret/same"), 0);
	assert_int_equal(wave_of("Secret/later"), 1003);
}

TEST(a_cron_job_that_waits_holds_nothing_up)
{
	advance_awaited_jobs(
		given(CRON_JOB("nightly", "", AWAITS("a")) JOB("a", POST, ""), DEFAULTS));
	assert_int_equal(wave_of("Job/a"), 1000);
}

TEST(a_task_that_names_a_missing_secret_is_awaited_unless_it_needs_it_too)
{
	advance_awaited_jobs(
		given(APP("web", "", MOUNTS("x")) JOB("a", POST, RUNS("x")), DEFAULTS));
	assert_int_equal(wave_of("Job/a"), 0);
	advance_awaited_jobs(
		given(APP("web", "", MOUNTS("x")) JOB("a", POST, RUNS("x") MOUNTS("x")), DEFAULTS));
	assert_int_equal(wave_of("Job/a"), 1000);
}

TEST(a_claim_joins_its_first_consumer)
{
	place_claims(given(CLAIM("x", PRE) JOB("a", POST, CLAIMS("x")) APP("web", "", CLAIMS("x")),
			   DEFAULTS));
	assert_int_equal(wave_of("PersistentVolumeClaim/x"), 0);
}

TEST(a_need_of_a_need_is_pulled_ahead)
{
	pull_needs_ahead(given(BINDING("r", "", "{kind: ServiceAccount, name: z}")
				       RBAC("Role", "r", "", "") JOB("a", PRE, RUNS_AS("z")),
			       DEFAULTS));
	assert_int_equal(wave_of("Role/r"), -1000);
}

TEST(waves_that_the_chart_gave_ordinary_resources_move_only_for_pulumi)
{
	const char *release = SECRET("x", ARGO("sync-wave", "1")) APP("web", "", MOUNTS("x"));

	pull_needs_ahead(given(release, DEFAULTS));
	assert_verdict(LATE_NEED, "Deployment/web", "warning");
	pull_all_needs_ahead(given(release, ENGINE(pulumi)));
	assert_int_equal(wave_of("Secret/x"), 0);
}

TEST(before_an_upgrade_only_helpers_are_pulled_ahead)
{
	pull_needs_ahead(given(SECRET("x", "") CORE("ServiceAccount", "z", PRE WEIGHT(5) TEMPORARY,
						    "") JOB("a", PRE, MOUNTS("x") RUNS_AS("z")),
			       (struct setting){ .operation = OPERATION_UPGRADE }));
	assert_int_equal(wave_of("Secret/x"), 0);
	assert_int_equal(wave_of("ServiceAccount/z"), -1000);
}

TEST(each_wave_depends_on_the_one_before)
{
	link_waves(given(SECRET("a", PRE) SECRET("b", "") SECRET("c", POST), ENGINE(pulumi)));
	assert_contains(strstr(rewritten(), "name: c"), "\"/namespaces/demo/Secret/b\"");
}

TEST(a_release_is_ordered_already_only_if_all_of_it_is_linked)
{
#define LINKED SECRET("a", "") SECRET("b", DEPENDS_ON ": /namespaces/demo/Secret/a")
	assert_true(planned(LINKED, ENGINE(pulumi))->is_ordered);
	assert_false(planned(LINKED SECRET("c", ""), ENGINE(pulumi))->is_ordered);
}

TEST(a_claim_is_placed_before_its_own_needs_are_pulled)
{
	planned(CORE("PersistentVolumeClaim", "x", PRE, "spec: {storageClassName: fast}")
			OBJECT("storage.k8s.io/v1", "StorageClass", "fast", "", "")
				APP("web", "", CLAIMS("x")),
		DEFAULTS);
	assert_int_equal(wave_of("StorageClass/fast"), 0);
}

TEST(a_hook_is_pinned_before_it_can_be_merged)
{
	planned(SECRET("x", "") SECRET("x", PRE) JOB("a", ARGO("hook", "PreSync"), MOUNTS("x")),
		DEFAULTS);
	assert_verdict(PINNED_NEED, "Secret/x", "corrected with a warning");
}

TEST(the_offset_is_final_before_a_wave_is_copied)
{
	planned(SECRET("x", "") SECRET("x", PRE) JOB("a", PRE WEIGHT(1000), ""), DEFAULTS);
	assert_int_equal(wave_of("Secret/x"), -10000);
}

TEST(a_task_finds_its_wave_before_its_needs_follow)
{
	planned(SECRET("x", POST WEIGHT(5)) APP("web", "", AWAITS("a")) JOB("a", POST, MOUNTS("x")),
		DEFAULTS);
	assert_int_equal(wave_of("Secret/x"), 0);
}

TEST(an_on_change_job_stays_under_either_operation)
{
	given(JOB("a", HOOK("pre-install"), ""),
	      (struct setting){ "rules: [{match: {}, run: on-change}]",
				.operation = OPERATION_UPGRADE });
	assert_null(strstr(rewritten(), "helm.sh/hook"));
	assert_contains(rewritten(), "\"-1000\"");
}

TEST(an_ordinary_twin_may_move_as_its_hook_could)
{
	planned(SECRET("x", ARGO("sync-wave", "1")) SECRET("x", POST) APP("web", "", MOUNTS("x")),
		DEFAULTS);
	assert_int_equal(wave_of("Secret/x"), 0);
}

TEST(passive_upgrade_hooks_do_not_follow_a_delayed_task)
{
	planned(SECRET("x", "") JOB("a", HOOK("pre-upgrade"), MOUNTS("x"))
			SECRET("z", HOOK("pre-upgrade") WEIGHT(1)),
		DEFAULTS);
	assert_int_equal(wave_of("Secret/z"), -999);
}

TEST(a_hook_that_is_pulled_ahead_brings_its_ordinary_needs)
{
	planned(APP("web", "", CLAIMS("x"))
			CORE("PersistentVolumeClaim", "x", POST, "spec: {volumeName: v}")
				CORE("PersistentVolume", "v", ARGO("sync-wave", "1"), ""),
		DEFAULTS);
	assert_int_equal(wave_of("PersistentVolume/v"), 0);
	assert_verdict(LATE_NEED, "Deployment/web", "none");
}

TEST(before_an_upgrade_pulumi_still_needs_the_crd_first)
{
	planned(OBJECT("example.com/v1", "Widget", "a", PRE, "")
			OBJECT("apiextensions.k8s.io/v1", "CustomResourceDefinition", "w", "",
			       "spec: {group: example.com, names: {kind: Widget}}"),
		(struct setting){ .engine = &engine_pulumi, .operation = OPERATION_UPGRADE });
	assert_int_equal(wave_of("CustomResourceDefinition/w"), -1000);
}

TEST(a_kind_named_cluster_is_taken_as_namespaced)
{
	planned(OBJECT("example.com/v1", "Cluster", "a", PRE, "") SECRET("b", ""), ENGINE(pulumi));
	assert_contains(rewritten(), "example.com/namespaces/demo/Cluster/a");
}
