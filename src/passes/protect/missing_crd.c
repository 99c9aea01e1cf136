/* Argo CD dry-runs everything first, and fails on a kind whose CRD only the sync itself brings. */
#include "passes/passes.h"
#include "plan/crd_installers.h"

#define SKIP_DRY_RUN SYNC_OPTION("SkipDryRunOnMissingResource=true")

static bool is_converted_post_hook(const struct step *step)
{
	return step_was_helm_hook(step) && step->place.mode != OUTPUT_AS_IS &&
	       step->place.group != PRE_HOOKS;
}

static void skip_until(struct plan *plan, const struct step *step, const struct step *source,
		       enum harm harm)
{
	struct fault fault = { FINDING_MISSING_CRD, step, source, .harm = harm };

	if (!effective_sync_option(step, plan_app(plan), "SkipDryRunOnMissingResource=true"))
		fault.text = plan_say(
			plan, "its kind may exist only after %s/%s, so the dry run fails the sync",
			STEP_ARG(source));
	fault.corrected = plan_say(
		plan, "its kind may exist only after %s/%s, so its dry run is skipped until then",
		STEP_ARG(source));
	PLAN_EDIT(plan, fault, SKIP_DRY_RUN);
}

static void skip_dry_run(struct plan *plan, const struct step *step, const step_list *installers)
{
	const struct step *definer = plan_definition_of(plan, step);
	const struct step *installer = crd_installer_of(plan, installers, step);
	struct fault fault = { FINDING_MISSING_CRD, step,
			       .corrected = "its CRD is not in the release, so its dry run is "
					    "skipped while that is missing" };

	if (definer && step_is(definer, KIND_CRD))
		return;
	if (definer)
		skip_until(plan, step, definer, HARM_LIKELY);
	else if (plan_package_of(plan, step))
		skip_until(plan, step, plan_package_of(plan, step), HARM_POSSIBLE);
	else if (installer && !step_precedes(installer, step))
		skip_until(plan, step, installer, HARM_LIKELY);
	else if (installers->len && step_precedes(installers->items[0], step))
		skip_until(plan, step, installer ? installer : installers->items[0], HARM_POSSIBLE);
	else if (is_converted_post_hook(step)) /* That is how charts wait for a workload's CRDs. */
		PLAN_EDIT(plan, fault, SKIP_DRY_RUN);
}

void missing_crd(struct plan *plan)
{
	const step_list *installers = crd_installers(plan);

	ALL_STEPS(step, plan)
		if (step_is_custom(step) && !step_sets_option(step, "SkipDryRunOnMissingResource="))
			skip_dry_run(plan, step, installers);
}
