/* What rules say of a resource's labels and of its pods' annotations. */
#include "passes/passes.h"

static bool add_pairs(struct plan *plan, const struct step *step, struct pairs pairs,
		      const char *path)
{
	VEC_EACH(pair, &pairs)
		if (!plan_set_text(plan, step, path, pair->key, pair->value))
			return false;
	return true;
}

static void add_labels_and_pod_annotations(struct plan *plan, const struct step *step)
{
	static const struct remedy elsewhere = {
		BY_HELP_ALONE,
		.help = "set it in the chart's values, or pipe \"helm template\" into hook2wave"
	};
	const struct pod *pod = step->resource->pod;

	VEC_EACH(rule, &step->rules->all) {
		add_pairs(plan, step, (*rule)->says[RULE_LABELS].pairs, "metadata.labels");
		/* Policies look at pods too, and nothing selects a gate's. */
		if (pod && resource_value(step->resource, OWN_ROLE))
			add_pairs(plan, step, (*rule)->says[RULE_LABELS].pairs,
				  "spec.template.metadata.labels");
		if (pod && !add_pairs(plan, step, (*rule)->says[RULE_POD_ANNOTATIONS].pairs,
				      pod->annotations_path))
			PLAN_REPORT(plan, FINDING_UNUSED_RULE, step, .rule = *rule,
				    .remedy = elsewhere,
				    .text = "its pods get no annotations, since a post-renderer "
					    "for Helm changes only metadata");
	}
}

void rule_edits(struct plan *plan, const struct step *step)
{
	add_labels_and_pod_annotations(plan, step);
	if (step->rules->last[RULE_WATCH] && rules_choice(step->rules, RULE_RUN) != RUN_ON_CHANGE)
		PLAN_REPORT(plan, FINDING_UNUSED_RULE, step, .rule = step->rules->last[RULE_WATCH],
			    .text = "\"watch\" does nothing without \"run: on-change\"");
}

/* So that gates can meet an organisation's policies. */
void rule_edits_of_added(struct plan *plan, const struct step *step)
{
	if (step->text)
		add_labels_and_pod_annotations(plan, step);
}
