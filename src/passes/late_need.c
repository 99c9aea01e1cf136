/* A wave must be healthy before the next starts, so nothing can wait for a later wave. */
#include "engines/engine.h"
#include "plan/graph.h"
#include "passes/passes.h"
#include "plan/step.h"

/* An account or binding is healthy as it is; it is the pod that needs their needs. */
static bool can_be_blocked(const struct step *step)
{
	return step_is_applied(step) && step->resource->links.len &&
	       (!kind_is_passive(step->resource->kind) || step_is(step, KIND_SECRET)) &&
	       !step_ignores(step, FINDING_LATE_NEED);
}

/* Users of one colour fare alike, so only the earliest of each has to look at a need. */
static unsigned colour_of(const struct plan *plan, const struct step *user)
{
	if (plan->options.operation == OPERATION_UPGRADE && user->events & PRE_UPGRADE)
		return 0;
	if (user->moment.phase != PHASE_SYNC)
		return user->placed_by ? 1 : 2;
	if (user->stands_for_hook)
		return 3;
	if (step_is(user, KIND_CRON_JOB))
		return 4;
	return user->placed_by ? 5 : 6;
}

static void report_late(struct plan *plan, const struct step *user, const struct step *need)
{
	bool by_upgrade = step_is_upgrade_only(user) && !user->placed_by && !need->placed_by &&
			  need->role == ROLE_ORDINARY;
	const struct rule *unhooked_by = need->form == OUTPUT_ORDINARY ? need->rules->hooks : NULL;

	/* A CronJob's pod can wait without holding up the sync. */
	if (step_is(user, KIND_CRON_JOB))
		return;
	report_stuck(plan, (struct finding){
				   by_upgrade ? FINDING_UPGRADE_ONLY_TASK : FINDING_LATE_NEED,
				   .step = user, .other = need,
				   .rule = user->placed_by || need->placed_by ? NULL : unhooked_by,
				   .wave = need->moment.wave,
				   .text = by_upgrade ? "it also runs on the first sync, before "
							"{other} exists, so that sync cannot finish"
						      : "it needs {other}, which comes later, so a "
							"first sync cannot finish" });
}

/* Returns whether the need was moved. */
static bool settle(struct plan *plan, const struct step *user, struct step *need)
{
	bool always = plan->options.engine->orders_everything;

	if (!step_is_applied(need) || sync_position_compare(need->moment, user->moment) <= 0 ||
	    step_ignores(need, FINDING_LATE_NEED))
		return false;
	/* Before an upgrade, all but the helpers exist already. */
	if (plan->options.operation == OPERATION_UPGRADE && user->events & PRE_UPGRADE &&
	    need->role != ROLE_HELPER &&
	    !(always && (step_is(need, KIND_CRD) || step_is(need, KIND_NAMESPACE))))
		return false;
	if (!(always || user->stands_for_hook || need->stands_for_hook) ||
	    !step_move(need, user->moment)) {
		report_late(plan, user, need);
		return false;
	}
	plan_report(plan, (struct finding){
				  FINDING_LATE_NEED, SEVERITY_NOTE, true, need, user,
				  .wave = need->moment.wave,
				  .text = "it moves to wave {wave}, because {other} needs it" });
	return true;
}

static void pull_needs(struct plan *plan, struct walk *walk, struct step *first)
{
	step_list users = { 0 };

	VEC_PUSH(&users, first);
	for (size_t i = 0; i < users.len; i++) {
		const struct step *user = users.items[i];

		walk_from(walk, user, colour_of(plan, user));
		for (struct step *need; (need = walk_next(walk));) {
			/* A hook that an ordinary resource pulls forward brings its own needs
			 * along. */
			if (settle(plan, user, need) && need->stands_for_hook &&
			    !user->stands_for_hook) {
				walk_prune(walk);
				VEC_PUSH(&users, need);
			}
		}
	}
	free(users.items);
}

void correct_late_need(struct plan *plan)
{
	step_list users = steps_in_order(
		plan, plan->options.engine->orders_everything ? step_is_applied : can_be_blocked);
	struct walk walk;

	walk_init(&walk, plan);
	VEC_EACH(user, &users)
		pull_needs(plan, &walk, *user);
	walk_free(&walk);
	free(users.items);
}
