/* `helm template` has no `lookup`, so a Secret that the chart generates changes with each render.
 */
#include "passes/passes.h"

/* A chart keeps a Secret, or writes it only at install, usually because it is random. */
static const char *evidence_of(const struct step *step)
{
	const struct resource *secret = step->resource;

	if (!(keywords_read(helm_events, resource_value(secret, HELM_HOOK), true) & ON_UPGRADE))
		return "Helm writes it once, but if the chart generates its data, each sync "
		       "overwrites it";
	if (secret->looks_generated)
		return "its data looks generated; if so, each render changes it and each sync "
		       "overwrites it";
	if (secret->is_kept && secret->has_long_value)
		return "Helm keeps it for good, but if the chart generates its data, each sync "
		       "overwrites it";
	return NULL;
}

void check_secret(struct plan *plan, struct step *step)
{
	struct fault fault = { FINDING_UNSTABLE_SECRET, step, .harm = HARM_POSSIBLE,
			       .fields = SECRET_POINTERS };

	if (!step->resource->has_secret_data || !step_is_tracked(step) ||
	    plan->options.has_second_render)
		return;
	if (step->hook.role == ROLE_LASTING && evidence_of(step)) {
		fault.harm = HARM_LIKELY;
		fault.text = evidence_of(step);
	} else if (step->hook.role == ROLE_LASTING) {
		fault.text = "if the chart generates its data, each render changes it and each "
			     "sync overwrites it";
	} else if (step->resource->looks_generated) {
		fault.text = "its data looks generated; if so, each render changes it and each "
			     "sync overwrites it";
	}
	plan_report(plan, fault);
}
