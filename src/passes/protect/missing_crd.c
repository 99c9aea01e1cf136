/* Argo CD dry-runs everything first, and fails on a kind whose CRD only the sync itself brings. */
#include "passes/passes.h"

#define SKIP_DRY_RUN SYNC_OPTION("SkipDryRunOnMissingResource=true")

static bool is_converted_post_hook(const struct step *step)
{
	return step_was_helm_hook(step) && step->place.mode != OUTPUT_AS_IS &&
	       step->place.group != PRE_HOOKS;
}

static bool installs_crds(const struct step *step)
{
	if (!step_is_running_task(step) || resource_value(step->resource, OWN_ROLE))
		return false;

	unsigned rights = step->activity->rights.any_name;

	/* An admin's rights say nothing of what it does. */
	return activity_shows(step, SIGN_HANDLES_CRDS) ||
	       (rights & WRITES_CRDS && rights != WRITES_ANYTHING);
}

static void skip_until(struct plan *plan, const struct step *step, const struct step *source,
		       enum harm harm)
{
	struct fault fault = { FINDING_MISSING_CRD, step, source, .harm = harm };

	fault.text =
		plan_say(plan, "its kind may exist only after %s/%s, so the dry run fails the sync",
			 STEP_ARG(source));
	fault.corrected = plan_say(
		plan, "its kind may exist only after %s/%s, so its dry run is skipped until then",
		STEP_ARG(source));
	PLAN_EDIT(plan, fault, SKIP_DRY_RUN);
}

static void skip_dry_run(struct plan *plan, const struct step *step, const struct step *installer)
{
	const struct step *definer = plan_definition_of(plan, step);
	struct fault fault = { FINDING_MISSING_CRD, step,
			       .corrected = "its CRD is not in the release, so its dry run is "
					    "skipped while that is missing" };

	if (definer && step_is(definer, KIND_CRD))
		return;
	if (definer)
		skip_until(plan, step, definer, HARM_LIKELY);
	else if (plan_package_of(plan, step))
		skip_until(plan, step, plan_package_of(plan, step), HARM_POSSIBLE);
	else if (installer && step_precedes(installer, step))
		skip_until(plan, step, installer, HARM_POSSIBLE);
	else if (is_converted_post_hook(step)) /* That is how charts wait for a workload's CRDs. */
		PLAN_EDIT(plan, fault, SKIP_DRY_RUN);
}

void missing_crd(struct plan *plan)
{
	const struct step *installer = step_at(plan_steps(plan, installs_crds), 0);

	ALL_STEPS(step, plan)
		if (step_is_custom(step) && !step_sets_option(step, "SkipDryRunOnMissingResource="))
			skip_dry_run(plan, step, installer);
}
