#include "passes/pipeline.h"

#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/place.h"

enum {
	/* Argo CD syncs the result, rewritten or not. */
	FOR_SYNCS = FOR_ARGOCD | FOR_AS_IS,
	/* Waves are written under Helm too, for a later move to Argo CD. */
	FOR_WAVES = FOR_SYNCS | FOR_HELM,
	FOR_ALL = FOR_WAVES | FOR_PULUMI,
};

static const struct pass {
	unsigned engines;
	enum pass_scope scope;
	release_pass *over_release;
	step_pass *over_step;
	bool sees_dropped;
	bool orders; /* so it is left out if an earlier run has ordered the input */
} pipeline[] = {
	/* Helm knows its operation, and stores the other hooks for later. */
	{ FOR_ARGOCD | FOR_PULUMI, PLACING, .over_step = narrow_to_operation },
	/* The default placement goes by the events that are left. */
	{ FOR_ARGOCD, PLACING, .over_step = convert_hook },
	{ FOR_HELM, PLACING, .over_step = mirror_hook },
	{ FOR_PULUMI, PLACING, .over_step = unhook },
	/* After those, which would add the offset to its wave again. */
	{ FOR_SYNCS, PLACING, .over_step = unmirror_hook },
	/* Rules overrule the default, and fix steps before any correction can move them. */
	{ FOR_ALL & ~FOR_AS_IS, PLACING, .over_step = place_by_rules },
	{ FOR_ALL & ~FOR_AS_IS, PLACING, .over_step = edit_by_rules },
	/* A rule may have kept a hook, which means nothing to Pulumi. */
	{ FOR_PULUMI, PLACING, .over_step = make_applicable },
	/* Concerns only the Jobs that are no hooks by now. */
	{ FOR_ALL & ~FOR_AS_IS, PLACING, .over_release = name_jobs_by_change },

	/* Passes of both other scopes ask what a task does. */
	{ FOR_ALL, PLACING, .over_release = activities_read },
	/* Makes a hook, so it comes before all that tells hooks from the rest. */
	{ FOR_SYNCS, ONE_DOCUMENT, .over_step = hook_nameless_task },

	/* A pinned hook stays as it is, so it must be neither split nor merged into its twin. */
	{ FOR_WAVES, WHOLE_RELEASE, .over_release = pin_needs },
	/* Gives the next pass a first run to split a second from. */
	{ FOR_ARGOCD, WHOLE_RELEASE, .over_step = place_before_upgrade },
	/* Adds post hooks, whose weights count towards the offset. */
	{ FOR_SYNCS, WHOLE_RELEASE, .over_release = split_hooks },
	/* Each run is a hook of its own by now. It renames, so it comes before twins. */
	{ FOR_ARGOCD, WHOLE_RELEASE, .over_release = hold_tasks },
	/* Renumbers the groups, so it comes before anything copies a wave. */
	{ FOR_ALL, WHOLE_RELEASE, .over_release = widen_offset },
	/* The copy that stays takes the earliest wave, from which the later passes start. */
	{ FOR_WAVES, WHOLE_RELEASE, .over_release = merge_twins },
	{ FOR_PULUMI, WHOLE_RELEASE, .over_release = merge_twins_or_refuse },
	{ FOR_PULUMI, WHOLE_RELEASE, .over_release = recognise_linked_output },
	/* Settles what is a hook, once twins are one. */
	{ FOR_SYNCS, WHOLE_RELEASE, .over_release = keep_patched_hooks },
	/* Tasks find their waves first, since all else follows them. */
	{ FOR_ALL, WHOLE_RELEASE, .over_release = delay_upgrade_tasks, .orders = true },
	{ FOR_ALL, WHOLE_RELEASE, .over_release = advance_awaited_jobs, .orders = true },
	/* Only those that are still in their own wave can be spread. */
	{ FOR_ARGOCD | FOR_PULUMI, WHOLE_RELEASE, .over_release = spread_tasks, .orders = true },
	/* Moves workloads, which claims and health then follow. */
	{ FOR_SYNCS | FOR_PULUMI, WHOLE_RELEASE, .over_release = advance_servers, .orders = true },
	/* A claim follows its consumer, and may then be pulled ahead with it. */
	{ FOR_ALL, WHOLE_RELEASE, .over_release = place_claims, .orders = true },
	/* These three only delay, and a webhook may guard what the other two have moved. */
	{ FOR_SYNCS, WHOLE_RELEASE, .over_release = delay_unhealthy },
	{ FOR_SYNCS | FOR_PULUMI, WHOLE_RELEASE, .over_release = delay_for_templates,
	  .orders = true },
	{ FOR_SYNCS | FOR_PULUMI, WHOLE_RELEASE, .over_release = delay_for_webhooks,
	  .orders = true },
	/* Goes by the waves that all the others have found. */
	{ FOR_ALL & ~FOR_AS_IS, WHOLE_RELEASE, .over_release = order_by_rules, .orders = true },
	/* Both have to know which wave is the last, and the marker may add one. */
	{ FOR_ARGOCD, WHOLE_RELEASE, .over_release = add_gates },
	{ FOR_ARGOCD, WHOLE_RELEASE, .over_release = delay_cron_jobs },
	/* The last to move anything, so that no need is left behind. */
	{ FOR_WAVES, WHOLE_RELEASE, .over_release = pull_needs_ahead },
	{ FOR_PULUMI, WHOLE_RELEASE, .over_release = pull_all_needs_ahead, .orders = true },

	/* From here on, each step's wave and what it becomes are final. */
	{ FOR_PULUMI, WHOLE_RELEASE, .over_release = link_waves, .orders = true },
	{ FOR_PULUMI, WHOLE_RELEASE, .over_release = wait_as_helm_does },
	{ FOR_WAVES, WHOLE_RELEASE, .over_release = skip_dry_runs },
	{ FOR_SYNCS, WHOLE_RELEASE, .over_release = keep_delete_needs },
	{ FOR_ALL, WHOLE_RELEASE, .over_release = check_dropped_needs },
	{ FOR_HELM, WHOLE_RELEASE, .over_release = check_unhooked_needs },
	{ FOR_ALL, WHOLE_RELEASE, .over_release = check_renamed_jobs },
	{ FOR_ALL & ~FOR_HELM, WHOLE_RELEASE, .over_release = check_same_weight_tasks },
	{ FOR_SYNCS | FOR_PULUMI, WHOLE_RELEASE, .over_release = check_unproven_waits },
	{ FOR_ARGOCD, WHOLE_RELEASE, .over_release = check_post_blocked },
	{ FOR_ARGOCD, WHOLE_RELEASE, .over_release = check_adopted_hooks },
	{ FOR_SYNCS, WHOLE_RELEASE, .over_release = check_owned_fields },
	{ FOR_SYNCS, WHOLE_RELEASE, .over_release = check_deletion_order },
	{ FOR_ARGOCD | FOR_PULUMI, WHOLE_RELEASE, .over_release = check_waves_among_hooks },
	{ FOR_PULUMI, WHOLE_RELEASE, .over_release = check_lost_lifecycle },
	{ FOR_ALL, WHOLE_RELEASE, .over_release = check_input },
	{ FOR_ALL, ONE_DOCUMENT, .over_step = check_hook_annotations, .sees_dropped = true },
	{ FOR_SYNCS, ONE_DOCUMENT, .over_step = replace_short_ttl },
	{ FOR_ALL, ONE_DOCUMENT, .over_step = quote_annotations },
	/* Server-side apply rules out Force=true, so it is settled first. */
	{ FOR_WAVES, ONE_DOCUMENT, .over_step = apply_on_server },
	{ FOR_ARGOCD, ONE_DOCUMENT, .over_step = recreate_on_refusal },
	{ FOR_SYNCS, ONE_DOCUMENT, .over_step = check_ordinary_job },
	{ FOR_SYNCS, ONE_DOCUMENT, .over_step = keep_from_pruning },
	{ FOR_WAVES, ONE_DOCUMENT, .over_step = protect_backups },
	/* What those two keep from pruning needs no PruneLast. */
	{ FOR_ARGOCD, WHOLE_RELEASE, .over_release = prune_last },
	{ FOR_SYNCS, ONE_DOCUMENT, .over_step = check_secret },
	{ FOR_SYNCS, ONE_DOCUMENT, .over_step = check_tracking_label },
	{ FOR_SYNCS, ONE_DOCUMENT, .over_step = check_lifecycle },
	{ FOR_AS_IS, ONE_DOCUMENT, .over_step = check_unconverted_hook },
	{ FOR_ARGOCD, ONE_DOCUMENT, .over_step = check_kept_hook },
	{ FOR_HELM, ONE_DOCUMENT, .over_step = check_mirrored_hook },
	{ FOR_ALL, ONE_DOCUMENT, .over_step = check_secret_in_output },
};

static void run_pass(struct plan *plan, const struct pass *pass)
{
	if (pass->over_release)
		pass->over_release(plan);
	/* By index, since a pass may add steps. */
	for (size_t i = 0; pass->over_step && i < plan->steps.len; i++)
		if (pass->sees_dropped || !step_is_dropped(plan->steps.items[i]))
			pass->over_step(plan, plan->steps.items[i]);
}

void pipeline_run(struct plan *plan, unsigned scopes)
{
	ARRAY_EACH(pass, pipeline)
		if (pass->engines & plan->options.engine->bit && pass->scope & scopes &&
		    !(pass->orders && plan->is_ordered))
			run_pass(plan, pass);
	graph_free(&plan->graph);
}
