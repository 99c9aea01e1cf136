/* Argo CD dry-runs everything first, and fails on a kind whose CRD only the sync itself brings. */
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/definitions.h"
#include "plan/earliest.h"

static bool is_converted_post_hook(const struct step *step)
{
	return step_was_helm_hook(step) && step->place.mode != OUTPUT_AS_IS &&
	       step->place.group != PRE_HOOKS;
}

static bool installs_crds(const struct step *step)
{
	return step_is_running_task(step) && !resource_value(step->resource, OWN_ROLE) &&
	       (activity_shows(step, SIGN_HANDLES_CRDS) ||
		(step->activity->rights.any_name & WRITES_CRDS &&
		 step->activity->rights.any_name != WRITES_ANYTHING));
}

static bool is_custom(const struct step *step)
{
	return step_is_applied(step) && !kind_is_built_in(step->resource->kind);
}

/* An operator makes the CRD from a template object, which takes it a moment. */
void delay_for_templates(struct plan *plan)
{
	struct table definitions = definitions_index(plan);

	VEC_EACH(step, &plan->steps) {
		const struct step *template =
			definitions_step(plan, &definitions, (*step)->resource->kind);
		struct fault fault = {
			FINDING_MISSING_CRD, *step, template,
			.corrected = "it moves to wave {number}, after {other} has defined its kind"
		};

		if (is_custom(*step) && template && !step_is(template, KIND_CRD) &&
		    !step_precedes(template, *step))
			plan_move(plan, fault,
				  (struct sync_position){ template->place.at.phase,
							  template->place.at.wave + 1 });
	}
	table_free(&definitions);
}

static void skip_dry_run(struct plan *plan, struct step *step, const struct step *definer,
			 const struct step *installer)
{
	struct fault fault = {
		FINDING_MISSING_CRD,
		step,
		definer ? definer : installer,
		.harm = definer ? HARM_LIKELY : HARM_POSSIBLE,
		.text = "its kind may exist only after {other}, so the dry run fails the sync",
		.corrected = "its kind may exist only after {other}, so its dry run is skipped "
			     "until then"
	};

	if (!definer && !(installer && step_precedes(installer, step))) {
		if (!is_converted_post_hook(step))
			return;
		/* A chart makes a custom resource a post hook when a workload installs its CRD. */
		fault = (struct fault){ FINDING_MISSING_CRD, step,
					.corrected = "its CRD is not in the release, so its dry "
						     "run is skipped while that is missing" };
	}
	PLAN_EDIT(plan, fault, SYNC_OPTION("SkipDryRunOnMissingResource=true"));
}

void skip_dry_runs(struct plan *plan)
{
	struct table definitions = definitions_index(plan);
	struct step *installer = NULL;

	VEC_EACH(step, &plan->steps)
		if (installs_crds(*step))
			installer = earlier_step(installer, *step);
	VEC_EACH(step, &plan->steps) {
		const struct step *definer =
			is_custom(*step)
				? definitions_step(plan, &definitions, (*step)->resource->kind)
				: NULL;

		if (is_custom(*step) && !(definer && step_is(definer, KIND_CRD)) &&
		    !step_sets_option(*step, "SkipDryRunOnMissingResource="))
			skip_dry_run(plan, *step, definer, installer);
	}
	table_free(&definitions);
}
