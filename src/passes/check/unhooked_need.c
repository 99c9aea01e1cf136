/* Helm runs hooks apart from ordinary resources, so a rule must un-hook a pod and its needs alike.
 */
#include "passes/passes.h"

enum user_class { UNHOOKED, PRE_HOOK, POST_HOOK };

/* The rule that takes away its Helm hook, or NULL. */
static const struct rule *unhooked_by(const struct step *step)
{
	const char *value = NULL;

	if (!(step->hook.events & HELM_SYNC_EVENTS) || step_is_dropped(step))
		return NULL;
	if (step->place.mode == OUTPUT_ORDINARY)
		return step->rules
			->last[rules_hooks(step->rules) == HOOKS_AUTO ? RULE_RUN : RULE_HOOKS];

	const struct rule *rule = rules_annotation(step->rules, HELM_HOOK, &value);

	return value ? NULL : rule;
}

static unsigned class_of(const struct step *user)
{
	if (unhooked_by(user))
		return UNHOOKED;
	return user->hook.events & PRE_EVENTS ? PRE_HOOK : POST_HOOK;
}

static bool is_hook_pod(const struct step *step)
{
	return step->resource->pod && step->hook.events & HELM_SYNC_EVENTS &&
	       !step_is_dropped(step);
}

static void report(struct plan *plan, const struct step *step, const struct step *other,
		   const char *text)
{
	PLAN_REPORT(plan, FINDING_UNHOOKED_NEED, step, other, text, .harm = HARM_CERTAIN,
		    .rule = unhooked_by(step));
}

static void check_need(struct plan *plan, const struct step *user, const struct step *need)
{
	bool is_deleted_after_use =
		need->hook.role == ROLE_HELPER && step_is_applied(need) && !unhooked_by(need);

	if (class_of(user) == PRE_HOOK && need->hook.events & PRE_EVENTS && unhooked_by(need))
		report(plan, need, user,
		       plan_say(plan,
				"it is no longer a hook, so Helm creates it only after running "
				"%s/%s, which needs it",
				STEP_ARG(user)));
	if (class_of(user) == UNHOOKED && is_deleted_after_use)
		report(plan, user, need,
		       plan_say(plan,
				"it is no longer a hook, but needs %s/%s, which exists only while "
				"Helm runs hooks",
				STEP_ARG(need)));
}

void unhooked_need(struct plan *plan)
{
	plan_visit_needs(plan, FINDING_UNHOOKED_NEED, is_hook_pod, class_of, check_need);
}
