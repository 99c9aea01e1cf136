#include "fixture.h"

#define FAULT(name)                                                                                \
	((struct fault){ FINDING_LATE_NEED, step_named(name), .text = "", .corrected = "" })

TEST(each_role_by_its_annotations)
{
	given(SECRET("a", "") JOB("b", PRE, "") SECRET("c", PRE TEMPORARY) SECRET("d", PRE)
		      JOB("e", PRE ARGO("hook", "Sync"), "") JOB("f", HOOK("test"), ""),
	      DEFAULTS);

	const char *names[] = { "Secret/a", "Job/b", "Secret/c", "Secret/d", "Job/e", "Job/f" };

	for (enum role role = ROLE_ORDINARY; role <= ROLE_IDLE; role++)
		assert_int_equal(step_named(names[role])->hook.role, role);
}

TEST(a_hook_crd_lasts_whatever_its_policy)
{
	given(OBJECT("apiextensions.k8s.io/v1", "CustomResourceDefinition", "a", PRE TEMPORARY, ""),
	      DEFAULTS);
	assert_int_equal(step_named("CustomResourceDefinition/a")->hook.role, ROLE_LASTING);
}

TEST(a_wave_is_the_weight_within_its_group)
{
	given(JOB("a", PRE WEIGHT(-5), "") JOB("b", POST WEIGHT(5), "")
		      JOB("c", HOOK("post-install,pre-upgrade") WEIGHT(5), ""),
	      DEFAULTS);
	assert_int_equal(wave_of("Job/a"), -1005);
	assert_int_equal(wave_of("Job/b"), 1005);
	assert_int_equal(wave_of("Job/c"), 0);
}

TEST(an_existing_wave_stands_in_for_the_weight)
{
	given(JOB("a", POST WEIGHT(5) ARGO("sync-wave", "7"), "")
		      JOB("b", POST WEIGHT(5) ARGO("sync-wave", "x"), ""),
	      DEFAULTS);
	assert_int_equal(wave_of("Job/a"), 1007);
	assert_int_equal(wave_of("Job/b"), 1005);
}

TEST(steps_are_sorted_by_position_and_not_by_the_input)
{
	step_list steps = plan_steps(
		given(SECRET("b", "") SECRET("a", "") SECRET("c", PRE), DEFAULTS), step_is_applied);

	assert_int_equal(steps.items[0]->index, 2);
	assert_int_equal(steps.items[1]->index, 1);
	free(steps.items);
}

TEST(a_move_is_recorded_as_a_correction)
{
	struct plan *plan = given(SECRET("a", ""), DEFAULTS);

	assert_true(plan_move(plan, FAULT("Secret/a"), SYNC_WAVE(-3)));
	assert_verdict(LATE_NEED, "Secret/a", "corrected");
	assert_contains(rewritten(), "sync-wave\": \"-3\"");
}

TEST(nothing_moves_out_of_the_sync_phase)
{
	struct plan *plan = given(SECRET("a", ""), DEFAULTS);

	assert_false(plan_move(plan, FAULT("Secret/a"), (struct sync_position){ PHASE_PRE, 0 }));
	assert_verdict(LATE_NEED, "Secret/a", "warning");
}

TEST(a_rule_that_blocks_the_sync_is_an_error)
{
	struct plan *plan = given(SECRET("a", ""), CONFIG("rules: [{match: {}, wave: 1}]"));
	struct fault fault = FAULT("Secret/a");

	fault.harm = HARM_BLOCKS_SYNC;
	assert_false(plan_move(plan, fault, SYNC_WAVE(-3)));
	assert_verdict(LATE_NEED, "Secret/a", "error");
}

TEST(ignoring_either_step_turns_the_correction_off)
{
	struct plan *plan = given(SECRET("a", "") SECRET("b", ""),
				  CONFIG("ignore: [{finding: late-need, match: {name: b}}]"));
	struct fault fault = FAULT("Secret/a");

	fault.other = step_named("Secret/b");
	assert_false(plan_move(plan, fault, SYNC_WAVE(-3)) || PLAN_EDIT(plan, fault, REMOVE_TTL) ||
		     plan_leave_as_is(plan, fault));
	assert_verdict(LATE_NEED, NULL, "none");
}

TEST(edits_beyond_the_engine_s_reach_are_refused_together)
{
	struct plan *plan = given(JOB("a", "", ""), ENGINE(helm));

	assert_false(PLAN_EDIT(plan, FAULT("Job/a"), SYNC_OPTION("Prune=false"), REMOVE_TTL));
	assert_false(has_option("Job/a", "Prune=false"));
	assert_verdict(LATE_NEED, "Job/a", "note");
}

TEST(a_rule_s_option_outranks_a_correction_s)
{
	struct plan *plan = given(SECRET("a", ""), CONFIG("rules: [{match: {}, annotations: {" ARGO(
							   "sync-options", "Prune=true") "}}]"));

	assert_false(PLAN_EDIT(plan, FAULT("Secret/a"), SYNC_OPTION("Prune=false")));
}

TEST(edits_set_values_and_append_items)
{
	struct plan *plan = given(
		"kind: A\nmetadata:\n  name: a\nspec:\n  old:\n  - 1\n  empty: []\n  flow: [1]\n",
		DEFAULTS);

	assert_true(PLAN_EDIT(
		plan, FAULT("A/a"), { EDIT_JSON, "spec", "count", "0" },
		{ EDIT_APPEND, "spec", "old", "2" }, { EDIT_APPEND, "spec", "empty", "3" },
		{ EDIT_APPEND, "spec", "flow", "4" }, { EDIT_APPEND, "spec", "new", "\"5\"" }));
	assert_contains(rewritten(), "spec:\n  old:\n  - 1\n  - 2\n  empty:\n    - 3\n  flow: [1, "
				     "4]\n  count: 0\n  new:\n    - \"5\"\n");
}

TEST(appending_to_what_is_no_sequence_is_refused)
{
	struct plan *plan = given(CORE("A", "a", "", "spec: {items: {k: v}}"), DEFAULTS);

	PLAN_EDIT(plan, FAULT("A/a"), { EDIT_APPEND, "spec", "items", "1" });
	assert_null(rewritten());
}

TEST(a_copy_of_a_list_s_item_is_a_document_of_its_own)
{
	struct plan *plan =
		given("kind: List\nitems:\n- kind: A\n  metadata:\n    name: a\n", DEFAULTS);

	plan_add_edit(plan, plan_add_copy(plan, step_named("A/a")),
		      (struct edit){ EDIT_TEXT, "metadata", "name", "b" });
	assert_contains(rewritten(), "    name: a\nkind: A\nmetadata:\n  name: \"b\"\n");
}

TEST(an_added_document_is_edited_like_any_other)
{
	struct plan *plan = given(SECRET("a", ""), DEFAULTS);

	plan_add_document(plan, "kind: Secret\nmetadata:\n  name: a\n", NOWHERE);
	plan_move(plan, FAULT("Secret/a"), SYNC_WAVE(2));
	assert_contains(rewritten(),
			"  name: a\n  annotations:\n    argocd.argoproj.io/sync-wave: \"2\"\n");
}

static const struct step *first_need(struct plan *plan, const char *user, enum need_reason reason)
{
	struct walk walk = plan_walk(plan);
	const struct step *found = NULL;

	WALK_NEEDS(need, &walk, step_named(user), 0)
		found = !found && walk.reason == reason ? need : found;
	walk_free(&walk);
	return found;
}

TEST(only_a_task_needs_rights_and_those_of_every_account_count)
{
	struct plan *plan =
		given(BINDING("all", "", "{kind: Group, name: 'system:serviceaccounts:demo'}")
			      JOB("a", "", "") APP("b", "", ""),
		      DEFAULTS);

	assert_ptr_equal(first_need(plan, "Job/a", NEED_RIGHTS), step_named("RoleBinding/all"));
	assert_null(first_need(plan, "Deployment/b", NEED_RIGHTS));
}

TEST(a_namespace_is_a_need_only_where_everything_is_ordered)
{
	const char *release = CORE("Namespace", "demo", "", "") SECRET("a", "");

	assert_null(first_need(given(release, DEFAULTS), "Secret/a", NEED_NAMESPACE));
	assert_non_null(first_need(given(release, ENGINE(pulumi)), "Secret/a", NEED_NAMESPACE));
}

TEST(a_need_in_another_namespace_is_not_met)
{
	assert_null(first_need(
		given(SECRET("x, namespace: other", "") JOB("a", "", MOUNTS("x")), DEFAULTS),
		"Job/a", NEED_REFERENCE));
}

TEST(the_graph_follows_a_drop)
{
	struct plan *plan =
		given(SECRET("x", PRE) SECRET("x", "") JOB("a", "", MOUNTS("x")), DEFAULTS);

	plan_update_graph(plan);
	for (size_t dropped = 0; dropped < 2; dropped++) {
		plan->steps.items[dropped]->place.mode = OUTPUT_DROPPED;
		plan->steps.items[!dropped]->place.mode = OUTPUT_AS_IS;
		assert_int_equal(first_need(plan, "Job/a", NEED_REFERENCE)->index, !dropped);
	}
}
