/* Argo CD deletes an app wave by wave, from the last. A finalizer needs its controller until then.
 */
#include "passes/passes.h"

static bool may_have_finalizer(const struct step *step)
{
	if (!step_is_tracked(step) || !step_is_custom(step))
		return false;
	if (step->resource->is_kept || step_has_sync_option(step, "Delete=false"))
		return false;
	return rules_choice(step->rules, RULE_HAS_FINALIZER) != ANSWER_NO;
}

static bool is_pre_delete_job(const struct step *step)
{
	return !step_is_dropped(step) && step->hook.events & (PRE_DELETE | ARGO_PRE_DELETE) &&
	       step->activity;
}

static void check(struct plan *plan, const struct step *step, const struct step *cleaner)
{
	struct operator_guess guess = plan_operator_of(plan, step);
	const struct step *controller = guess.workload;

	if (guess.reason < OPERATOR_BESIDE_CRD || !controller)
		return;
	if (cleaner && plan->options.config->argocd_version >= ARGOCD_VERSION(3, 3))
		return;
	if (step_is_tracked(controller) && !step_precedes(controller, step))
		PLAN_REPORT(plan, FINDING_OPERATOR_DELETED_FIRST, step, controller,
			    .harm = rules_choice(step->rules, RULE_HAS_FINALIZER) == ANSWER_YES
					    ? HARM_LIKELY
					    : HARM_POSSIBLE,
			    .remedy = { BY_KIND_GOING_AFTER(controller) },
			    .text = plan_say(
				    plan,
				    "it is not deleted before %s/%s, so deleting the app "
				    "hangs if that has a finalizer to clear%s",
				    STEP_ARG(controller),
				    cleaner ? ", and the pre-delete Job runs only from Argo CD 3.3"
					    : ""));
}

void operator_deleted_first(struct plan *plan)
{
	struct table *seen = plan_table(plan);
	const struct step *cleaner = step_at(plan_steps(plan, is_pre_delete_job), 0);

	/* The earliest of each kind speaks for all. */
	EACH_STEP_FOR(step, plan, FINDING_OPERATOR_DELETED_FIRST, may_have_finalizer)
		if (table_add(seen, kind_key(step->resource->kind)))
			check(plan, step, cleaner);
}
