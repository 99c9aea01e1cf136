/* Argo CD deletes a hook before each sync creates it again, whatever depends on it meanwhile. */
#include "passes/passes.h"
#include "plan/classify.h"

void deleted_on_every_sync(struct plan *plan, const struct step *step)
{
	struct fault fault = {
		FINDING_DELETED_ON_EVERY_SYNC, step,
		.text = "Argo CD takes it for a hook, so it is untracked and deleted on every sync"
	};

	if (step_is_applied(step) && step->hook.role == ROLE_LASTING)
		plan_report_unconverted(plan, fault);
}

/* A post-renderer leaves such a hook to Helm, and Argo CD may get that output after all. */
void deleted_on_every_sync_after_helm(struct plan *plan, const struct step *step)
{
	static const struct remedy convert = {
		BY_RULE("hooks: convert"),
		.help = "if Argo CD is to apply this output, pass --engine=argocd, or make it an "
			"ordinary resource"
	};

	if (step->place.is_hook && (step->hook.role == ROLE_LASTING || classify_is_mirrored(step)))
		PLAN_REPORT(plan, FINDING_DELETED_ON_EVERY_SYNC, step, .harm = HARM_POSSIBLE,
			    .remedy = convert, .is_shared = true,
			    .text = "it stays a hook for Helm, so Argo CD would delete it on every "
				    "sync");
}
