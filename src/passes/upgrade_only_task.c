/*
 * Argo CD cannot tell an install from an upgrade, so a pre-upgrade task also runs
 * on the first sync, when what it expects to find does not exist yet.
 */
#include "passes/passes.h"

/* Passive helpers may stay early: nothing happens until a pod uses them. */
static bool is_candidate(const struct step *step)
{
	return step_is_applied(step) && step_is_upgrade_only(step) && !step->place.is_fixed &&
	       step->place.at.wave < 0 && !kind_is_passive(step->resource->kind);
}

static const struct step *find_ordinary_need(struct walk *walk, const struct step *task)
{
	const struct step *found = NULL;

	WALK_NEEDS(need, walk, task, 0)
		if (step_is_applied(need) && need->hook.role == ROLE_ORDINARY &&
		    step_precedes(task, need) && (!found || step_compare(need, found) < 0))
			found = need;
	return found;
}

static bool delay(struct plan *plan, struct step *step, const struct step *other, const char *text)
{
	enum harm harm = step->hook.role == ROLE_TASK ? HARM_REMAINS : HARM_POSSIBLE;

	return other && plan_move(plan,
				  (struct fault){ FINDING_UPGRADE_ONLY_TASK, step, other,
						  .corrected = text, .harm = harm },
				  SYNC_WAVE(0));
}

void delay_upgrade_tasks(struct plan *plan)
{
	if (plan->options.operation != OPERATION_ANY)
		return;

	step_list hooks = plan_steps_for(plan, FINDING_UPGRADE_ONLY_TASK, is_candidate);
	const struct step *first_moved = NULL;
	struct walk walk = plan_walk(plan);

	VEC_EACH(hook, &hooks) {
		const struct step *need =
			(*hook)->hook.role == ROLE_TASK ? find_ordinary_need(&walk, *hook) : NULL;

		if (!delay(plan, *hook, need,
			   "it needs {other}, which a first sync does not have yet, so it runs in "
			   "wave 0 and no longer gates upgrades"))
			delay(plan, *hook, first_moved,
			      "it follows {other} to wave 0, and no longer gates upgrades");
		else if (!first_moved)
			first_moved = *hook;
	}
	walk_free(&walk);
	free(hooks.items);
}
