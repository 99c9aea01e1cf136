/* What is amiss with the input as a whole, with the rules, or with where the output goes. */
#include "base/limits.h"
#include "passes/passes.h"

static void check_rule(struct plan *plan, const struct rule *rule)
{
	struct fault fault = { FINDING_UNUSED_RULE, .rule = rule, .at = rule->at,
			       .text = "this rule matches no resource, so it does nothing" };

	if (rule->says[RULE_PROTECT_BACKUPS].choice == ANSWER_YES)
		fault.text = "this rule matches no Velero Schedule or ArangoDeployment, so it "
			     "protects nothing";
	if (matcher_is_unused(plan->options.matcher, rule))
		plan_report(plan, fault);
}

void check_input(struct plan *plan)
{
	if (plan->options.misses_detect)
		plan_report_instead_of_detect(plan);
	if (plan->streamed.resources > LIMIT_REHEARSED && plan->streamed.has_hooks)
		PLAN_REPORT(plan, FINDING_STREAM_UNCHECKED, .number = LIMIT_REHEARSED,
			    .text = "past {number} resources, --stream cannot tell "
				    "if a whole-release correction was needed");
	if (!plan->input_count && !plan->streamed.resources)
		PLAN_REPORT(plan, FINDING_NO_RESOURCES,
			    .text = "the input has no resources, and syncing "
				    "that would prune the app");
	else if (!plan_is_as_is(plan))
		VEC_EACH(rule, &plan->options.config->rules)
			check_rule(plan, rule);
}

void check_secret_in_output(struct plan *plan, struct step *step)
{
	if (plan->options.writes_folder && step->resource->has_secret_data)
		PLAN_REPORT(plan, FINDING_SECRET_IN_OUTPUT, step,
			    .text = "its data goes into the output folder, where everyone "
				    "who can read the repository can read it");
}
