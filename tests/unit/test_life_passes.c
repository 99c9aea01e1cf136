/* The passes for an app's whole life, and for detect. */
#include "fixture.h"

#define DETECT ((struct setting){ .operation = OPERATION_DETECT })
#define WIDGET(name, annotations) OBJECT("example.com/v1", "Widget", name, annotations, "")

TEST(an_early_resource_alone_spares_all_but_claims_from_prune_last)
{
	prune_last(given(SECRET("x", PRE) CLAIM("data", "") APP("web", "", ""), DEFAULTS));
	assert_true(has_option("Secret/x", "PruneLast=true"));
	assert_true(has_option("PersistentVolumeClaim/data", "PruneLast=true"));
	assert_false(has_option("Deployment/web", "PruneLast=true"));
}

TEST(beside_an_early_task_all_that_is_tracked_is_pruned_last)
{
	prune_last(given(SECRET("x", PRE) JOB("a", PRE, "") APP("web", "", ""), DEFAULTS));
	assert_true(has_option("Deployment/web", "PruneLast=true"));
	assert_false(has_option("Job/a", "PruneLast=true"));
	prune_last(given(SECRET("x", PRE), CONFIG("pruneLast: application")));
	assert_false(has_option("Secret/x", "PruneLast=true"));
}

TEST(only_what_a_post_delete_task_needs_outlives_the_app)
{
	keep_delete_needs(given(SECRET("x", "") SECRET("other", "")
					JOB("a", HOOK("post-delete"), MOUNTS("x"))
						JOB("b", HOOK("pre-delete"), MOUNTS("other")),
				DEFAULTS));
	assert_true(has_option("Secret/x", "Delete=false"));
	assert_false(has_option("Secret/other", "Delete=false"));
}

TEST(each_run_of_a_task_gets_a_hook_at_its_weight)
{
	split_hooks(given(JOB("a", HOOK("pre-install,post-install,pre-delete") WEIGHT(3), ""),
			  DEFAULTS));
	assert_int_equal(wave_of("Job/a"), -997);
	assert_int_equal(wave_of("Job/a-post"), 1003);
	assert_false(step_is_applied(step_named("Job/a-pre-delete")));
}

TEST(an_immutable_secret_is_made_anew_only_if_helm_would_do_so)
{
	planned(CORE("Secret", "each", PRE, "immutable: true")
			CORE("Secret", "once", HOOK("pre-install"), "immutable: true"),
		DEFAULTS);
	assert_true(has_option("Secret/each", "Force=true"));
	assert_false(has_option("Secret/once", "Force=true"));
}

TEST(a_hook_that_a_task_writes_to_stays_a_hook)
{
	keep_patched_hooks(given(
		SECRET("x", PRE) SECRET("other", PRE) RBAC(
			"Role", "r", "",
			"rules: [{apiGroups: [''], resources: [secrets], verbs: [patch]}]")
			BINDING("r", "", "{kind: ServiceAccount, name: z}")
				JOB("a", PRE,
				    RUNS_AS("z") MOUNTS("other") RUNS("kubectl, patch, secret, x")),
		DEFAULTS));
	assert_true(step_named("Secret/x")->place.is_hook);
	assert_false(step_named("Secret/other")->place.is_hook);
}

TEST(an_autoscaler_waits_for_its_target)
{
	delay_unhealthy(given(OBJECT("autoscaling/v2", "HorizontalPodAutoscaler", "a", PRE,
				     "spec: {scaleTargetRef: {name: web}}")
				      APP("web", ARGO("sync-wave", "2"), ""),
			      DEFAULTS));
	assert_int_equal(wave_of("HorizontalPodAutoscaler/a"), 2);
}

TEST(a_former_cron_job_goes_where_no_sync_waits_for_it)
{
	delay_cron_jobs(given(CRON_JOB("c", PRE, "") APP("web", "", ""), DEFAULTS));
	assert_int_equal(wave_of("CronJob/c"), 0);
	delay_cron_jobs(given(CRON_JOB("c", PRE, "") JOB("a", POST, ""), DEFAULTS));
	assert_int_equal(wave_of("CronJob/c"), 1001);
}

#define GUARDED(policy)                                                                            \
	OBJECT("apps/v1", "Deployment", "web", "",                                                 \
	       "spec: {template: {metadata: {labels: {a: b}}, spec: {}}}")                         \
	CORE("Service", "web", "", "spec: {selector: {a: b}}")                                     \
	WIDGET("w", "")                                                                            \
	OBJECT("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "v", "",       \
	       "webhooks: [{failurePolicy: " policy ", clientConfig: {service: {name: web}}, "     \
	       "rules: [{operations: [CREATE], apiGroups: [example.com], resources: "              \
	       "[widgets]}]}]")

TEST(only_a_webhook_that_fails_closed_delays_what_it_guards)
{
	delay_for_webhooks(given(GUARDED("Fail"), DEFAULTS));
	assert_int_equal(wave_of("Widget/w"), 1);
	delay_for_webhooks(given(GUARDED("Ignore"), DEFAULTS));
	assert_int_equal(wave_of("Widget/w"), 0);
}

TEST(tasks_of_one_weight_take_turns_while_waves_are_free)
{
	spread_tasks(given(JOB("b", PRE, "") JOB("a", PRE, "") JOB("c", PRE, "")
				   SECRET("x", PRE WEIGHT(2)),
			   DEFAULTS));
	assert_int_equal(wave_of("Job/a"), -1000);
	assert_int_equal(wave_of("Job/b"), -999);
	assert_int_equal(wave_of("Job/c"), -999);
}

TEST(detect_holds_only_a_one_sided_job_of_one_pod)
{
	hold_tasks(given(JOB("a", HOOK("pre-install"), "") JOB("b", PRE, "")
				 OBJECT("batch/v1", "Job", "c", HOOK("pre-upgrade"),
					"spec: {completions: 2, " POD("") "}"),
			 DETECT));
	assert_true(step_named("Job/a")->place.is_held);
	assert_verdict(HELD_TASK, "Job/b", "none");
	assert_verdict(HELD_TASK, "Job/c", "warning");
}

TEST(the_marker_adds_a_wave_only_after_a_hook)
{
	planned(JOB("a", HOOK("pre-install"), "") APP("web", "", ""), DETECT);
	assert_int_equal(wave_of("ConfigMap/shop-hook2wave-installed"), 0);
	planned(JOB("a", HOOK("post-install"), "") APP("web", "", ""), DETECT);
	assert_int_equal(wave_of("ConfigMap/shop-hook2wave-installed"), 1001);
}

TEST(a_rule_moves_a_resource_no_further_than_it_must)
{
	order_by_rules(given(WIDGET("w", "") JOB("a", PRE, "") JOB("b", POST, ""),
			     CONFIG("rules: [{match: {kind: Widget}, before: {kind: Job}}]")));
	assert_int_equal(wave_of("Widget/w"), -1001);
	assert_int_equal(wave_of("Job/a"), -1000);
}
