/* What goes wrong when Argo CD gets a Helm hook as it is: under --as-is, or by `hooks: keep`. */
#include "passes/passes.h"

static void check(struct plan *plan, struct fault fault)
{
	const struct step *step = fault.step;
	struct hook hook = step->hook;

	if (!step_was_helm_hook(step) || step->place.mode != OUTPUT_AS_IS)
		return;
	if (!step_is_applied(step)) {
		fault.id = FINDING_NEVER_APPLIED;
		fault.text = "Argo CD reads hook events only in lower case, so it never applies it";
	} else if (hook.role == ROLE_LASTING) {
		fault.id = FINDING_DELETED_ON_EVERY_SYNC;
		fault.text =
			"Argo CD takes it for a hook, so it is untracked and deleted on every sync";
	} else if (step->place.at.phase == PHASE_PRE &&
		   (hook.events & ON_INSTALL) == POST_INSTALL) {
		fault.id = FINDING_RUNS_TOO_EARLY;
		fault.text =
			"Helm runs it after an install, but Argo CD before anything is installed";
	} else if (hook.role == ROLE_TASK && hook.policies && !(hook.policies & BEFORE_CREATION) &&
		   !step->resource->has_generated_name) {
		fault.id = FINDING_JOB_CANNOT_RERUN;
		fault.text = "it is not deleted before it is created, so a leftover run blocks the "
			     "next sync";
	}
	plan_report(plan, fault);
}

void check_unconverted_hook(struct plan *plan, struct step *step)
{
	check(plan, (struct fault){ .step = step });
}

/* Whoever wrote `hooks: keep` asked for this. */
void check_kept_hook(struct plan *plan, struct step *step)
{
	if (rules_hooks(step->rules) == HOOKS_KEEP)
		check(plan, (struct fault){ .step = step,
					    .harm = HARM_POSSIBLE,
					    .rule = step->rules->last[RULE_HOOKS] });
}
