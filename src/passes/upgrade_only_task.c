/*
 * Argo CD cannot tell an install from an upgrade, so a pre-upgrade task also runs
 * on the first sync, when what it expects to find does not exist yet.
 */
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/earliest.h"

struct search {
	struct walk walk;
	struct earliest named; /* ordinary steps, by the token of their name alone */
};

static bool runs_before_upgrade_only(const struct step *step)
{
	return step_is_applied(step) && step_was_helm_hook(step) &&
	       step->hook.events & PRE_UPGRADE && !(step->hook.events & PRE_INSTALL) &&
	       !step->place.is_fixed && !step->place.is_held;
}

/* Passive helpers may stay early: nothing happens until a pod uses them. */
static bool is_candidate(const struct step *step)
{
	return runs_before_upgrade_only(step) && step->place.at.wave < 0 &&
	       !kind_is_passive(step->resource->kind);
}

static bool is_also_post_install(const struct step *step)
{
	return runs_before_upgrade_only(step) && step->hook.role == ROLE_TASK &&
	       step->hook.events & POST_INSTALL;
}

/* After the ordinary resources it would undo their work, or find the new values. */
static bool must_stay_ahead(const struct step *step)
{
	return activity_shows(step, SIGN_STOPS_WORKLOADS | SIGN_READS_PREVIOUS);
}

static void consider(const struct step **found, const struct step *task, const struct step *other)
{
	if (other && step_is_applied(other) && other->hook.role == ROLE_ORDINARY &&
	    step_precedes(task, other) && (!*found || step_compare(other, *found) < 0))
		*found = other;
}

static const struct step *find_ordinary_need(struct search *search, const struct step *task)
{
	const struct step *found = NULL;

	if (task->hook.role != ROLE_TASK)
		return NULL;
	WALK_NEEDS(need, &search->walk, task, 0)
		consider(&found, task, need);
	/* One that looks before it acts can do without. */
	if (found || !task->activity || activity_shows(task, SIGN_CHECKS_FIRST))
		return found;
	VEC_EACH(name, &task->activity->commands.targets)
		consider(&found, task, earliest_find(&search->named, number_key(*name), task));
	VEC_EACH(link, &task->resource->links) {
		const struct step *host =
			link->type == LINK_CONNECTS
				? earliest_find(&search->named, name_token_key(link->name), task)
				: NULL;

		consider(&found, task, host);
	}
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

static void delay_from_first_need(struct plan *plan, struct search *search, const step_list *hooks)
{
	const struct step *first_moved = NULL;

	VEC_EACH(hook, hooks) {
		if (!delay(plan, *hook, find_ordinary_need(search, *hook),
			   "it needs {other}, which a first sync does not have yet, so it runs in "
			   "wave 0 and no longer gates upgrades"))
			delay(plan, *hook, first_moved,
			      "it follows {other} to wave 0, and no longer gates upgrades");
		else if (!first_moved)
			first_moved = *hook;
	}
}

static void keep_ahead(struct plan *plan, struct search *search, const step_list *hooks)
{
	VEC_EACH(hook, hooks) {
		const struct step *need = find_ordinary_need(search, *hook);

		if (need || (must_stay_ahead(*hook) && !activity_shows(*hook, SIGN_CHECKS_FIRST)))
			PLAN_REPORT(plan, FINDING_UPGRADE_ONLY_TASK, *hook, need,
				    .text = "an upgrade needs it ahead of wave 0, but a first sync "
					    "also "
					    "runs it there, with nothing installed, and may not "
					    "finish");
	}
}

static void check_both_sides(struct plan *plan)
{
	step_list tasks = plan_steps(plan, is_also_post_install);

	VEC_EACH(each, &tasks) {
		struct step *task = *each;
		bool touches_data =
			task->resource->pod && (activity_shows(task, SIGN_SETS_UP_SCHEMA) ||
						task->resource->pod->takes_credentials);
		struct fault fault = {
			FINDING_UPGRADE_ONLY_TASK, task, .harm = HARM_REMAINS,
			.corrected = "an upgrade needs it in wave {number}, but a first sync also "
				     "runs it there, with nothing installed, and may not finish"
		};

		if (!must_stay_ahead(task) ||
		    !plan_move(plan, fault,
			       SYNC_WAVE(task->hook.weight < plan->offset
						 ? task->hook.weight - plan->offset
						 : -1)))
			PLAN_REPORT(plan, FINDING_UPGRADE_ONLY_TASK, task,
				    .harm = touches_data ? HARM_LIKELY : HARM_POSSIBLE,
				    .text = "it also runs after an install, so it runs in wave 0 "
					    "and no longer gates upgrades");
	}
	free(tasks.items);
}

void delay_upgrade_tasks(struct plan *plan)
{
	if (!plan_runs_every_task(plan))
		return;

	step_list hooks = plan_steps_for(plan, FINDING_UPGRADE_ONLY_TASK, is_candidate);
	struct search search = { plan_walk(plan), { .plan = plan } };
	bool any_must_stay = false, has_crd_task = false;

	VEC_EACH(step, &plan->steps)
		has_crd_task |= (*step)->hook.events & PRE_INSTALL &&
				activity_shows(*step, SIGN_HANDLES_CRDS);
	/* A Namespace is named only as a place, and an install task may have brought the CRDs. */
	VEC_EACH(step, &plan->steps)
		if (hooks.len && step_is_applied(*step) && !step_is(*step, KIND_NAMESPACE) &&
		    !(has_crd_task && step_is(*step, KIND_CRD)))
			earliest_add(&search.named, name_token_key((*step)->resource->name), *step);
	VEC_EACH(hook, &hooks)
		any_must_stay |= must_stay_ahead(*hook);
	/* They keep their order, so they stay or go together. */
	if (any_must_stay)
		keep_ahead(plan, &search, &hooks);
	else
		delay_from_first_need(plan, &search, &hooks);
	check_both_sides(plan);
	walk_free(&search.walk);
	earliest_free(&search.named);
	free(hooks.items);
}
