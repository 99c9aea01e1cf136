/* A rule that does nothing usually has a typing error, and its author relies on it. */
#include "passes/passes.h"

static const char *const unused_keys[RULE_KEY_COUNT] = {
	[RULE_PROTECT_BACKUPS] =
		"this rule matches no Velero Schedule or ArangoDeployment, so it protects nothing",
	[RULE_RUN] = "this rule matches no Job, so \"run\" does nothing",
	[RULE_WATCH] = "this rule matches no Job, so \"watch\" does nothing",
	[RULE_AWAITED] = "this rule matches no Job, so \"awaited\" does nothing",
	[RULE_POD_ANNOTATIONS] =
		"this rule matches nothing that has pods, so \"podAnnotations\" does nothing",
};

static void check_rule(struct plan *plan, const struct rule *rule, bool may_lack_hooks)
{
	static const struct remedy under_helm = {
		BY_IGNORING, .help = "Helm 3 sends a post-renderer no hooks, so there no rule can "
				     "match one. If charts share this config, give the rule "
				     "\"optional: true\", or hide this for all"
	};
	struct fault fault = { FINDING_UNUSED_RULE, .rule = rule, .at = rule->at };

	for (enum rule_key key = 0; key < RULE_KEY_COUNT; key++) {
		fault.text = unused_keys[key];
		if (matcher_is_key_unused(plan->options.matcher, rule, key))
			plan_report(plan, fault);
	}
	fault.text = "this rule matches no resource, so it does nothing";
	if (may_lack_hooks)
		fault.remedy = under_helm;
	if (matcher_is_unused(plan->options.matcher, rule))
		plan_report(plan, fault);
}

void unused_rule(struct plan *plan)
{
	bool may_lack_hooks = plan->options.is_post_renderer && !plan_has_hooks(plan);

	if (plan->input_count || plan->streamed.resources)
		VEC_EACH(rule, &plan->options.matcher->must_match)
			check_rule(plan, *rule, may_lack_hooks);
}
