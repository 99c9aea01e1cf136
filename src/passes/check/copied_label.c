/* Under tracking by label, Argo CD prunes all that has its label, no owner and no manifest. */
#include "passes/passes.h"

static bool has_tracking_label(const struct plan *plan, const struct step *step,
			       struct token_set keys)
{
	VEC_EACH(label, &plan->options.config->tracking_labels)
		if (tokens_have(keys, *label))
			return true;
	VEC_EACH(rule, &step->rules->all)
		VEC_EACH(label, &(*rule)->says[RULE_TRACKING_LABELS].texts)
			if (tokens_have(keys, *label))
				return true;
	return false;
}

static const char *how_it_is_copied(const struct plan *plan, const struct step *step)
{
	const struct drift *drift = step->resource->drift;
	int answer = rules_choice(step->rules, RULE_COPIES_LABELS);

	if (answer == ANSWER_NO)
		return NULL;
	if (step->activity && has_tracking_label(plan, step, step->activity->commands.labels))
		return "its script gives the tracking label to objects that it makes";
	if (!step_is_tracked(step))
		return NULL;
	if (drift && has_tracking_label(plan, step, drift->claim_labels))
		return "its volumeClaimTemplates give the tracking label to its PVCs";
	if (answer == ANSWER_YES)
		return "its operator copies its labels to objects that have no owner, such as PVCs";
	return NULL;
}

void copied_label(struct plan *plan, const struct step *step)
{
	enum tracking tracking = config_tracking(plan->options.config);
	const char *how = step_is_applied(step) ? how_it_is_copied(plan, step) : NULL;
	/* Argo CD takes a StatefulSet for the owner of its PVCs, for as long as it is there. */
	bool is_certain = tracking == TRACKING_BY_LABEL && !step_is(step, KIND_STATEFUL_SET);

	if (how && tracking != TRACKING_BY_ANNOTATION)
		PLAN_REPORT(plan, FINDING_COPIED_LABEL, step,
			    .harm = is_certain ? HARM_LIKELY : HARM_POSSIBLE,
			    .text = plan_say(
				    plan, "%s, so under tracking by label a sync can prune those",
				    how));
}
