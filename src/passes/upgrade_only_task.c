/*
 * Argo CD cannot tell an install from an upgrade, so a pre-upgrade task also runs
 * on the first sync, when what it expects to find does not exist yet.
 */
#include "plan/graph.h"
#include "passes/passes.h"
#include "plan/step.h"

/* Passive helpers may stay early: nothing happens until a pod uses them. */
static bool is_candidate(const struct step *step)
{
	return step_is_applied(step) && step_is_upgrade_only(step) && !step->is_fixed &&
	       step->moment.wave < 0 && !kind_is_passive(step->resource->kind) &&
	       !step_ignores(step, FINDING_UPGRADE_ONLY_TASK);
}

static const struct step *find_ordinary_need(struct walk *walk, const struct step *task)
{
	const struct step *found = NULL;

	walk_from(walk, task, 0);
	for (const struct step *need; (need = walk_next(walk));)
		if (step_is_applied(need) && need->role == ROLE_ORDINARY &&
		    sync_position_compare(need->moment, task->moment) > 0 &&
		    (!found || step_compare(need, found) < 0))
			found = need;
	return step_ignores(found, FINDING_UPGRADE_ONLY_TASK) ? NULL : found;
}

static void move(struct plan *plan, struct step *step, const struct step *other, const char *text)
{
	step_move(step, (struct sync_position){ PHASE_SYNC, 0 });
	plan_report(plan,
		    (struct finding){ FINDING_UPGRADE_ONLY_TASK,
				      step->role == ROLE_TASK ? SEVERITY_WARNING : SEVERITY_NOTE,
				      true, step, other, .text = text });
}

void correct_upgrade_only_task(struct plan *plan)
{
	if (plan->options.operation != OPERATION_ANY)
		return;

	step_list hooks = steps_in_order(plan, is_candidate);
	const struct step *first_moved = NULL;
	struct walk walk;

	walk_init(&walk, plan);
	VEC_EACH(each, &hooks) {
		struct step *hook = *each;
		const struct step *need =
			hook->role == ROLE_TASK ? find_ordinary_need(&walk, hook) : NULL;

		if (need)
			move(plan, hook, need,
			     "it needs {other}, which a first sync does not have yet, so it runs "
			     "in "
			     "wave 0 and no longer gates upgrades");
		else if (first_moved)
			move(plan, hook, first_moved,
			     "it follows {other} to wave 0, and no longer gates upgrades");
		if (need && !first_moved)
			first_moved = hook;
	}
	walk_free(&walk);
	free(hooks.items);
}
