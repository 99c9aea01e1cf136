/* A rule that does nothing usually has a typing error, and its author relies on it. */
#include "passes/passes.h"
#include "plan/backups.h"

static const char *const unused_keys[RULE_KEY_COUNT] = {
	[RULE_PROTECT_BACKUPS] =
		"this rule matches no Velero Schedule or ArangoDeployment, so it protects nothing",
	[RULE_RUN] = "this rule matches no Job, so \"run\" does nothing",
	[RULE_WATCH] = "this rule matches no Job, so \"watch\" does nothing",
	[RULE_AWAITED] = "this rule matches no Job, so \"awaited\" does nothing",
	[RULE_POD_ANNOTATIONS] =
		"this rule matches nothing that has pods, so \"podAnnotations\" does nothing",
};

static bool names_kind(const struct rule *rule, const char *kind)
{
	VEC_EACH(name, &rule->match.kind)
		if (str_is_nocase(str_of(*name), kind))
			return true;
	return false;
}

/* People annotate backups to keep them from being pruned, but no chart renders those. */
static void explain_backups(struct plan *plan, const step_list *sources, struct fault *fault)
{
	const struct step *source = NULL;
	const char *kind = NULL, *state = "Those of any Schedule that hook2wave rewrites are";
	bool is_exposed = false;

	EACH_IN(step, sources) {
		if (!names_kind(fault->rule, step->resource->row->backup_kind))
			continue;
		kind = step->resource->row->backup_kind;
		if (!step->resource->row->backups || is_exposed)
			continue;
		source = step;
		is_exposed = backups_are_exposed(plan, step) &&
			     config_tracking(plan->options.config) != TRACKING_BY_ANNOTATION;
	}
	if (!kind)
		return;
	if (source)
		state = plan_say(plan, "Those of %s/%s are%s", STEP_ARG(source),
				 is_exposed ? " not" : "");
	fault->text = plan_say(plan,
			       "this rule matches nothing, because each %s is made later, by the "
			       "operator in the cluster. %s protected from Argo CD's pruning%s",
			       kind, state, is_exposed ? "" : " already");
	fault->remedy = (struct remedy){
		BY_HELP_ALONE,
		.help = plan_say(plan,
				 "remove the rule, or have it match the kind %s, whose annotations "
				 "the backups inherit",
				 source ? source->resource->kind.name : "Schedule")
	};
}

static bool has_backups(const struct step *step)
{
	return step->resource->row->backup_kind && step_is_applied(step);
}

static void check_rule(struct plan *plan, const struct rule *rule, bool may_lack_hooks,
		       const step_list *with_backups)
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
	if (!matcher_is_unused(plan->options.matcher, rule))
		return;
	explain_backups(plan, with_backups, &fault);
	plan_report(plan, fault);
}

void unused_rule(struct plan *plan)
{
	bool may_lack_hooks = plan->options.is_post_renderer && !plan_has_hooks(plan);
	const step_list *with_backups = plan_steps(plan, has_backups);

	if (plan->input_count || plan->streamed.resources)
		VEC_EACH(rule, &plan->options.matcher->must_match)
			check_rule(plan, *rule, may_lack_hooks, with_backups);
}
