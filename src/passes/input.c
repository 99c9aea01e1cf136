/* What is amiss with the input as a whole, with the rules, or with where the output goes. */
#include "base/limits.h"
#include "passes/passes.h"

static const struct remedy under_helm = {
	"Helm 3 sends a post-renderer no hooks, so there no rule can match one. If charts share "
	"this config, give the rule \"optional: true\", or hide this for all",
	.type = REMEDY_IGNORE
};

static const char *const unused_keys[RULE_KEY_COUNT] = {
	[RULE_PROTECT_BACKUPS] =
		"this rule matches no Velero Schedule or ArangoDeployment, so it protects nothing",
	[RULE_RUN] = "this rule matches no Job, so \"run\" does nothing",
	[RULE_WATCH] = "this rule matches no Job, so \"watch\" does nothing",
	[RULE_AWAITED] = "this rule matches no task, so \"awaited\" does nothing",
	[RULE_POD_ANNOTATIONS] =
		"this rule matches nothing that has pods, so \"podAnnotations\" does nothing",
};

static void check_rule(struct plan *plan, const struct rule *rule, bool has_hooks)
{
	struct fault fault = { FINDING_UNUSED_RULE, .rule = rule, .at = rule->at };

	for (enum rule_key key = 0; key < RULE_KEY_COUNT; key++) {
		fault.text = unused_keys[key];
		if (matcher_is_key_unused(plan->options.matcher, rule, key))
			plan_report(plan, fault);
	}
	fault.text = "this rule matches no resource, so it does nothing";
	fault.remedy = plan->options.is_post_renderer && !has_hooks ? &under_helm : NULL;
	if (matcher_is_unused(plan->options.matcher, rule))
		plan_report(plan, fault);
}

void check_input(struct plan *plan)
{
	bool has_hooks = plan->streamed.has_hooks;

	VEC_EACH(step, &plan->steps)
		has_hooks |= (*step)->hook.role != ROLE_ORDINARY;
	if (plan->options.is_under_helm_3 && !has_hooks)
		PLAN_REPORT(plan, FINDING_UNSEEN_HOOKS,
			    .text = "Helm 3 sends a post-renderer no hooks, so any that the chart "
				    "has stay as they are");
	if (plan->options.misses_detect)
		plan_report_instead_of_detect(plan);
	if (plan->streamed.resources > LIMIT_REHEARSED && plan->streamed.has_hooks)
		PLAN_REPORT(plan, FINDING_STREAM_UNCHECKED, .number = LIMIT_REHEARSED,
			    .text = "past {number} resources, --stream cannot tell "
				    "if a whole-release correction was needed");
	if (!plan->input_count && plan->options.allows_empty)
		return;
	if (!plan->input_count && !plan->streamed.resources)
		PLAN_REPORT(plan, FINDING_NO_RESOURCES,
			    .text = "the input has no resources, and syncing "
				    "that would prune the app");
	else if (!plan_is_as_is(plan))
		VEC_EACH(rule, &plan->options.config->rules)
			check_rule(plan, rule, has_hooks);
}

void check_secret_in_output(struct plan *plan, struct step *step)
{
	if (plan->options.writes_folder && step->resource->has_secret_data)
		PLAN_REPORT(plan, FINDING_SECRET_IN_OUTPUT, step,
			    .text = "its data goes into the output folder, where everyone "
				    "who can read the repository can read it");
}
