/*
 * Helm applies the output. It ignores waves and still has to run the hooks, so they
 * keep their annotations unless a rule says otherwise, and gain Argo CD's beside them.
 */
#include "engines/changes.h"
#include "engines/engine.h"
#include "plan/graph.h"
#include "passes/passes.h"
#include "plan/step.h"
#include "plan/treat.h"

/* No --operation: Helm knows which it is, and stores the other hooks for later. */
static void treat(struct plan *plan, struct step *step)
{
	if (step_was_helm_hook(step))
		treat_convert(plan, step, OUTPUT_SYNC_HOOK);
	treat_rules(plan, step);
}

static void annotate(const struct step *step, struct change *annotations, struct arena *arena)
{
	if (step->form == OUTPUT_ORDINARY)
		changes_remove_prefixed(step, HELM_HOOK, annotations);
	changes_for_argo(step, annotations, arena);
}

/* The rule that takes away its Helm hook, or NULL. */
static const struct rule *unhooked_by(const struct step *step)
{
	const char *value = NULL;

	if (!(step->events & HELM_SYNC_EVENTS) || step->form == OUTPUT_DROPPED)
		return NULL;
	if (step->form == OUTPUT_ORDINARY)
		return rules_hooks(step->rules) == HOOKS_AUTO ? step->rules->run
							      : step->rules->hooks;

	const struct rule *rule = rules_annotation(step->rules, HELM_HOOK, &value);

	return value ? NULL : rule;
}

static bool is_hook_pod(const struct step *step)
{
	return step->resource->pod && step->events & HELM_SYNC_EVENTS &&
	       step->form != OUTPUT_DROPPED && !step_ignores(step, FINDING_UNHOOKED_NEED);
}

static void check_need(struct plan *plan, const struct step *user, const struct step *need)
{
	struct finding finding = { FINDING_UNHOOKED_NEED, .severity = SEVERITY_ERROR };

	if (!unhooked_by(user) && user->events & PRE_EVENTS && need->events & PRE_EVENTS &&
	    unhooked_by(need)) {
		finding.step = need;
		finding.other = user;
		finding.text = "it is no longer a hook, so Helm creates it only after running "
			       "{other}, which needs it";
	} else if (unhooked_by(user) && need->role == ROLE_HELPER && step_is_applied(need) &&
		   !unhooked_by(need)) {
		finding.step = user;
		finding.other = need;
		finding.text = "it is no longer a hook, but needs {other}, which exists only while "
			       "Helm runs hooks";
	} else {
		return;
	}
	finding.rule = unhooked_by(finding.step);
	plan_report(plan, finding);
}

static void check_unhooked_need(struct plan *plan)
{
	step_list users = steps_in_order(plan, is_hook_pod);
	struct walk walk;

	walk_init(&walk, plan);
	VEC_EACH(user, &users) {
		walk_from(&walk, *user,
			  unhooked_by(*user)		 ? 0
			  : (*user)->events & PRE_EVENTS ? 1
							 : 2);
		for (const struct step *need; (need = walk_next(&walk));)
			check_need(plan, *user, need);
	}
	walk_free(&walk);
	free(users.items);
}

static const release_pass release_passes[] = {
	correct_large_weight, correct_pinned_need, correct_twin,      correct_upgrade_only_task,
	correct_awaited_job,  correct_early_claim, correct_late_need, correct_missing_crd,
	check_dropped_need,   check_unhooked_need, check_renamed_job, NULL,
};

static const step_pass step_passes[] = { correct_not_a_string, correct_generated_backups,
					 correct_too_large, NULL };

const struct engine engine_helm = {
	.name = "helm",
	.treat = treat,
	.release_passes = release_passes,
	.step_passes = step_passes,
	.annotate = annotate,
	.reach = REACH_METADATA,
	.demoted = FINDING_BIT(FINDING_TWIN) | FINDING_BIT(FINDING_DUPLICATE) |
		   FINDING_BIT(FINDING_UPGRADE_ONLY_TASK) | FINDING_BIT(FINDING_AWAITED_JOB) |
		   FINDING_BIT(FINDING_LATE_NEED) | FINDING_BIT(FINDING_EARLY_CLAIM) |
		   FINDING_BIT(FINDING_PINNED_NEED),
	.keeps_helm_hooks = true,
};
