/* Argo CD applies the output: hooks become Sync hooks or ordinary resources, in waves. */
#include "engines/changes.h"
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"
#include "plan/treat.h"

static void treat(struct plan *plan, struct step *step)
{
	treat_operation(plan, step);
	if (step_was_helm_hook(step) && step->form == OUTPUT_AS_IS)
		treat_convert(plan, step, treat_default_form(step));
	treat_rules(plan, step);
}

static void annotate(const struct step *step, struct change *annotations, struct arena *arena)
{
	if (step->form != OUTPUT_AS_IS)
		changes_remove_prefixed(step, HELM_HOOK, annotations);
	changes_for_argo(step, annotations, arena);
}

static void treat_as_is(struct plan *plan, struct step *step)
{
	(void)plan;
	step->is_fixed = true;
}

static const release_pass release_passes[] = {
	correct_large_weight,	   correct_pinned_need,	    correct_twin,
	correct_upgrade_only_task, correct_awaited_job,	    correct_early_claim,
	correct_late_need,	   correct_missing_crd,	    check_dropped_need,
	check_renamed_job,	   check_same_weight_tasks, NULL,
};

static const step_pass step_passes[] = {
	correct_short_ttl,
	correct_not_a_string,
	correct_generated_backups,
	correct_too_large,
	check_lifecycle,
	check_unconverted_hook,
	NULL,
};

const struct engine engine_argocd = {
	.name = "argocd",
	.treat = treat,
	.release_passes = release_passes,
	.step_passes = step_passes,
	.annotate = annotate,
	.reach = REACH_EVERYTHING,
};

/* The same passes find the same faults, but with nothing to move they can only report them. */
const struct engine engine_as_is = {
	.name = "as-is",
	.treat = treat_as_is,
	.release_passes = release_passes,
	.step_passes = step_passes,
	.annotate = annotate,
	.reach = REACH_NOTHING,
};
