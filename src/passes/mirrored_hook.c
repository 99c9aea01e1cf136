/*
 * As Helm's post-renderer, hook2wave leaves a lasting hook to Helm, and writes Argo CD's beside it.
 * If Argo CD gets that output after all, it deletes the resource on every sync.
 */
#include "passes/passes.h"

static bool is_mirrored_lasting_hook(const struct step *step)
{
	const struct resource *resource = step->resource;

	return step->hook.role == ROLE_ARGO_HOOK && step->hook.events & HELM_SYNC_EVENTS &&
	       !resource->is_task && !resource->has_generated_name &&
	       (!(step->hook.policies & ON_SUCCESS) || step_is(step, KIND_CRD)) &&
	       resource_value(resource, ARGO_WAVE) &&
	       str_starts(str_of(resource_value(resource, ARGO_HOOK)), "Sync") &&
	       str_starts(str_of(resource_value(resource, ARGO_DELETE_POLICY)),
			  "BeforeHookCreation");
}

/* It keeps the wave that it has been given. */
void unmirror_hook(struct plan *plan, struct step *step)
{
	if (!is_mirrored_lasting_hook(step))
		return;
	step->hook.role = ROLE_LASTING;
	step->place.stands_for_hook = true;
	if (plan_is_as_is(plan))
		return;
	if (step->place.at.wave < 0)
		step->hook.weight += plan->offset;
	step->place = (struct placement){ step->place.at,
					  .group = step->place.at.wave < 0 ? PRE_HOOKS : MAIN_GROUP,
					  .mode = OUTPUT_ORDINARY, .stands_for_hook = true,
					  .writes_wave = true };
}

void check_mirrored_hook(struct plan *plan, struct step *step)
{
	static const struct remedy convert = { "if Argo CD is to apply this output, pass "
					       "--engine=argocd, or make it an ordinary resource",
					       REMEDY_RULE, "hooks: convert" };

	if (step->place.is_hook &&
	    (step->hook.role == ROLE_LASTING || is_mirrored_lasting_hook(step)))
		PLAN_REPORT(plan, FINDING_DELETED_ON_EVERY_SYNC, step, .harm = HARM_POSSIBLE,
			    .remedy = &convert, .is_shared = true,
			    .text = "it stays a hook for Helm, so Argo CD would delete it on every "
				    "sync");
}
