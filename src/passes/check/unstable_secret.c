/* `helm template` has no `lookup`, so a Secret that the chart generates changes with each render.
 */
#include "passes/passes.h"
#include "plan/certificates.h"

#define LOOKS_GENERATED                                                                            \
	"its data looks generated; if so, each render changes it and each sync overwrites it"

/* A chart keeps a Secret, or writes it only at install, usually because it is random. */
static const char *reason_to_warn(const struct step *step)
{
	const struct evidence *evidence = step->resource->evidence;

	if (!chart_has_event(step, ON_UPGRADE))
		return "Helm writes it once, but if the chart generates its data, each sync "
		       "overwrites it";
	if (evidence->looks_generated)
		return LOOKS_GENERATED;
	if (step->resource->is_kept && evidence->has_long_value)
		return "Helm keeps it for good, but if the chart generates its data, each sync "
		       "overwrites it";
	return NULL;
}

void unstable_secret(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_UNSTABLE_SECRET, step, .harm = HARM_POSSIBLE };

	if (!step->resource->has_secret_data || !step_is_tracked(step) ||
	    plan->options.has_second_render)
		return;
	if (step->hook.role == ROLE_LASTING && reason_to_warn(step)) {
		fault.harm = HARM_LIKELY;
		fault.text = reason_to_warn(step);
	} else if (step->hook.role == ROLE_LASTING) {
		fault.text = "if the chart generates its data, each render changes it and each "
			     "sync overwrites it";
	} else if (step->resource->evidence->looks_generated) {
		fault.text = LOOKS_GENERATED;
	}
	if (fault.text)
		fault.remedy = certificates_ignore_together(plan, step, SECRET_POINTERS);
	fault.remedy.is_optional = fault.harm == HARM_POSSIBLE;
	plan_report(plan, fault);
}

void unstable_secret_in_second_render(struct plan *plan)
{
	VEC_EACH(difference, &plan->differences)
		if (step_is(difference->step, KIND_SECRET))
			plan_report_difference(plan, FINDING_UNSTABLE_SECRET, difference);
}
