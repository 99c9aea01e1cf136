/* Helm and Argo CD pass over a malformed weight or event. Keep their reading, but say so. */
#include "passes/passes.h"
#include "plan/classify.h"

enum { LONGEST_QUOTED_WEIGHT = 24 };

/* Returns whether the annotation is there, and a number. */
static bool check_weight(struct plan *plan, struct step *step, const char *key, const char *what,
			 const char *if_malformed)
{
	const struct annotation *annotation = resource_annotation(step->resource, key);
	struct fault fault = { FINDING_BAD_WEIGHT, step,
			       .at = annotation_position(step->resource, annotation) };
	int64_t written = 0;

	if (!annotation)
		return false;

	bool is_number = classify_weight(annotation->value, &fault.number);

	if (!str_to_int(str_of(annotation->value), &written) || written != fault.number) {
		fault.detail = arena_printf(&plan->arena, "%s \"%.*s\"", what,
					    LONGEST_QUOTED_WEIGHT, annotation->value);
		fault.text = is_number ? "{detail} is too large to keep its order; using {number}"
				       : if_malformed;
		plan_report(plan, fault);
	}
	return is_number;
}

static void check_events(struct plan *plan, struct step *step, const char *helm, const char *argo)
{
	struct fault fault = { FINDING_UNKNOWN_EVENT, step,
			       .text = "Helm does not know one of its hook events and skips it, "
				       "but a sync applies it" };
	const char *key = HELM_HOOK;

	if (argo && *argo && keywords_read(argo_events, argo, false) & UNKNOWN_EVENT) {
		key = ARGO_HOOK;
		fault.text = "Argo CD does not know one of its hook phases, and skips that phase";
	} else if (argo_phase(helm, argo) == PHASE_NEVER && !step_was_helm_hook(step)) {
		fault.text = "Helm does not know one of its hook events, so neither Helm nor a "
			     "sync applies it";
	}
	fault.at = annotation_position(step->resource, resource_annotation(step->resource, key));
	plan_report(plan, fault);
}

void check_hook_annotations(struct plan *plan, struct step *step)
{
	const char *helm = resource_value(step->resource, HELM_HOOK);

	if (step->copy_of)
		return;
	if (step->hook.role != ROLE_IDLE &&
	    !check_weight(plan, step, ARGO_WAVE, "sync wave",
			  "{detail} is not a whole number, so it orders nothing") &&
	    helm)
		check_weight(plan, step, HELM_HOOK_WEIGHT, "hook weight",
			     "{detail} is not a whole number; using 0");
	if (step->hook.events & UNKNOWN_EVENT && rules_hooks(step->rules) == HOOKS_AUTO)
		check_events(plan, step, helm, resource_value(step->resource, ARGO_HOOK));
}
