/* An operator makes a CRD from a template object or a package, or a Job installs it. Each takes a
 * moment. */
#include "passes/passes.h"
#include "plan/crd_installers.h"

static void follow(struct plan *plan, const struct step *step, const struct step *source,
		   const char *why)
{
	struct sync_position to = { source->place.at.phase, source->place.at.wave + 1 };
	struct fault fault = { FINDING_MISSING_CRD, step, .other = source };

	if (step_precedes(source, step))
		return;
	fault.corrected = plan_say(plan, "it moves to wave %lld, after %s/%s %s", to.wave,
				   STEP_ARG(source), why);
	plan_move(plan, fault, to);
}

/* No manifest says which kinds a package brings, so anything else that is known comes first. */
static void follow_packages(struct plan *plan)
{
	const struct step **first_users = NULL;

	ALL_STEPS(step, plan) {
		const struct step *package = plan_package_of(plan, step);

		if (!package || resource_value(step->resource, ARGO_WAVE))
			continue;
		if (!first_users)
			first_users = plan_first_users(plan, step_runs_pods);
		if (!first_users[step->index] || step_precedes(package, first_users[step->index]))
			follow(plan, step, package, "may have brought its CRD");
	}
}

void missing_crd_of_template(struct plan *plan)
{
	const step_list *installers = crd_installers(plan);

	ALL_STEPS(step, plan) {
		const struct step *installer = crd_installer_of(plan, installers, step);
		const struct step *template =
			step_is_custom(step) ? plan_definition_of(plan, step) : NULL;

		if (template && !step_is(template, KIND_CRD))
			follow(plan, step, template, "has defined its kind");
		else if (installer)
			follow(plan, step, installer, "has installed its CRD");
	}
	follow_packages(plan);
}
