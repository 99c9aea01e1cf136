/* Helm 3 keeps its hooks from a post-renderer, and shows what that says only if it fails. */
#include "run/steps.h"

static bool takes_hooks_away(const struct plan *plan, const struct rule *rule)
{
	int hooks = rule->says[RULE_HOOKS].choice;

	if (hooks == HOOKS_STRIP || hooks == HOOKS_CONVERT)
		return true;
	/* These two also serve for what is no hook. */
	return (hooks == HOOKS_DROP || rule->says[RULE_RUN].choice == RUN_ON_CHANGE) &&
	       matcher_is_unused(plan->options.matcher, rule);
}

static bool is_sent_by_helm_3(const struct run *run)
{
	const struct plan *plan = &run->release.plan;

	EACH_IN(step, &plan->steps)
		if (step->resource->is_sent_by_helm_4)
			return false;
	return plan->options.is_post_renderer && !run->settings.is_helm_4_plugin &&
	       !plan_has_hooks(plan);
}

void unseen_hooks(struct run *run)
{
	struct plan *plan = &run->release.plan;
	struct fault fault = { FINDING_UNSEEN_HOOKS, .harm = HARM_CERTAIN };

	if (!is_sent_by_helm_3(run))
		return;
	if (!plan->options.engine->keeps_helm_hooks)
		fault.text = "Helm 3 sends a post-renderer no hooks, so --engine cannot convert "
			     "them, and they would all stay hooks";
	VEC_EACH(rule, &plan->options.config->rules) {
		if (!fault.text && takes_hooks_away(plan, rule)) {
			fault.at = rule->at;
			fault.text = "Helm 3 sends a post-renderer no hooks, so this rule cannot "
				     "change them, and they would all stay hooks";
		}
	}
	plan_report(plan, fault);
}
