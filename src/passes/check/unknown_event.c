/* Helm and Argo CD pass over an event that they do not know. Keep their reading, but say so. */
#include "passes/passes.h"

static void report(struct plan *plan, const struct step *step)
{
	const char *helm = resource_value(step->resource, HELM_HOOK),
		   *argo = resource_value(step->resource, ARGO_HOOK);
	struct fault fault = { FINDING_UNKNOWN_EVENT, .step = step };
	const char *key = HELM_HOOK;

	if (argo && *argo && keywords_read(argo_events, argo, false) & UNKNOWN_EVENT) {
		key = ARGO_HOOK;
		fault.text = "Argo CD does not know one of its hook phases, and skips that phase";
	} else if (argo_phase(helm, argo) == PHASE_NEVER && !step_was_helm_hook(step)) {
		fault.text = "Helm does not know one of its hook events, so neither Helm nor a "
			     "sync applies it";
	} else {
		fault.text = "Helm does not know one of its hook events and skips it, but a sync "
			     "applies it";
	}
	fault.at = annotation_position(step->resource, resource_annotation(step->resource, key));
	plan_report(plan, fault);
}

void unknown_event(struct plan *plan)
{
	ALL_STEPS(step, plan)
		if (!step->copy_of && step->hook.events & UNKNOWN_EVENT &&
		    rules_hooks(step->rules) == HOOKS_AUTO)
			report(plan, step);
}
