/* Helm and Argo CD pass over a malformed weight or wave. Keep their reading, but say so. */
#include "passes/passes.h"
#include "plan/classify.h"

enum { LONGEST_QUOTED = 24 };

/* Returns whether the annotation is there, and a number. */
static bool check(struct plan *plan, const struct step *step, const char *key, const char *what,
		  const char *if_malformed)
{
	const struct annotation *annotation = resource_annotation(step->resource, key);
	struct fault fault = { FINDING_BAD_WEIGHT, step,
			       .at = annotation_position(step->resource, annotation) };
	int64_t written = 0, used = 0;

	if (!annotation)
		return false;

	bool is_number = classify_weight(annotation->value, &used);

	if (!is_number)
		fault.text = plan_say(plan, "%s \"%.*s\" is not a whole number%s", what,
				      LONGEST_QUOTED, annotation->value, if_malformed);
	else if (str_to_int(str_of(annotation->value), &written) && written != used)
		fault.text =
			plan_say(plan, "%s \"%.*s\" is too large to keep its order; using %lld",
				 what, LONGEST_QUOTED, annotation->value, (long long)used);
	plan_report(plan, fault);
	return is_number;
}

void bad_weight(struct plan *plan)
{
	ALL_STEPS(step, plan) {
		if (step->copy_of || step->hook.role == ROLE_IDLE)
			continue;
		if (!check(plan, step, ARGO_WAVE, "sync wave", ", so it orders nothing") &&
		    resource_value(step->resource, HELM_HOOK))
			check(plan, step, HELM_HOOK_WEIGHT, "hook weight", "; using 0");
	}
}
