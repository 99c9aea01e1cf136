/*
 * The passes. Each reads the plan, and asks it for corrections (plan/correct.h).
 * Their order, and which engine gets which, is in pipeline.c alone.
 */
#ifndef HOOK2WAVE_PASSES_PASSES_H
#define HOOK2WAVE_PASSES_PASSES_H

#include "plan/correct.h"

/* Over one step. */
typedef void step_pass(struct plan *plan, struct step *step);
step_pass narrow_to_operation, convert_hook, mirror_hook, unhook, make_applicable,
	check_hook_annotations, replace_short_ttl, quote_annotations, protect_backups,
	apply_on_server, check_lifecycle, check_unconverted_hook, check_kept_hook,
	check_secret_in_output, hook_nameless_task, keep_from_pruning, recreate_on_refusal,
	check_ordinary_job, check_secret, place_before_upgrade, check_tracking_label, edit_by_rules,
	unmirror_hook, check_mirrored_hook;

/* Over the whole release. */
typedef void release_pass(struct plan *plan);
release_pass widen_offset, pin_needs, merge_twins, merge_twins_or_refuse, recognise_linked_output,
	delay_upgrade_tasks, advance_awaited_jobs, place_claims, pull_needs_ahead,
	pull_all_needs_ahead, link_waves, skip_dry_runs, check_dropped_needs, check_unhooked_needs,
	check_renamed_jobs, check_same_weight_tasks, check_lost_lifecycle, check_input, prune_last,
	keep_delete_needs, split_hooks, keep_patched_hooks, delay_unhealthy, delay_cron_jobs,
	check_post_blocked, delay_for_webhooks, advance_servers, delay_for_templates, spread_tasks,
	check_unproven_waits, check_adopted_hooks, hold_tasks, add_gates, check_owned_fields,
	check_deletion_order, order_by_rules, pull_needs_quietly, check_waves_among_hooks,
	name_jobs_by_change, wait_as_helm_does;

#endif
