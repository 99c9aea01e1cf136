/* What goes wrong when Argo CD gets a Helm hook as it is: under --as-is, or by `hooks: keep`. */
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"

void check_unconverted_hook(struct plan *plan, struct step *step)
{
	/* Whoever wrote `hooks: keep` asked for this. */
	bool is_chosen = rules_hooks(step->rules) == HOOKS_KEEP &&
			 plan->options.engine->reach != REACH_NOTHING;
	struct finding finding = { .severity = is_chosen ? SEVERITY_NOTE : SEVERITY_WARNING,
				   .step = step,
				   .rule = is_chosen ? step->rules->hooks : NULL };

	if (!step_was_helm_hook(step) || step->form != OUTPUT_AS_IS ||
	    (!is_chosen && plan->options.engine->reach != REACH_NOTHING))
		return;
	if (!step_is_applied(step)) {
		finding.id = FINDING_NEVER_APPLIED;
		finding.text =
			"Argo CD reads hook events only in lower case, so it never applies it";
	} else if (step->role == ROLE_LASTING) {
		finding.id = FINDING_DELETED_ON_EVERY_SYNC;
		finding.text =
			"Argo CD takes it for a hook, so it is untracked and deleted on every sync";
	} else if (step->moment.phase == PHASE_PRE && (step->events & ON_INSTALL) == POST_INSTALL) {
		finding.id = FINDING_RUNS_TOO_EARLY;
		finding.text =
			"Helm runs it after an install, but Argo CD before anything is installed";
	} else if (step->role == ROLE_TASK && step->policies &&
		   !(step->policies & BEFORE_CREATION) && !step->resource->has_generated_name) {
		finding.id = FINDING_JOB_CANNOT_RERUN;
		finding.text = "it is not deleted before it is created, so a leftover run blocks "
			       "the next sync";
	} else {
		return;
	}
	plan_report(plan, finding);
}
