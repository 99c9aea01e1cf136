/* The name is the key by which a container's variables are merged. */
#include "passes/passes.h"

void repeated_variable(struct plan *plan, const struct step *step)
{
	const struct pod *pod = step->resource->pod;
	struct fault fault = { FINDING_REPEATED_VARIABLE, .step = step };

	if (!pod || !pod->repeated_variable || !step_is_applied(step))
		return;
	if (step_has_sync_option(step, "ServerSideApply=false") && step->place.is_hook)
		return;

	const char *harm = "a change to it leaves the app OutOfSync";

	if (effective_sync_option(step, plan_app(plan), "ServerSideApply=true")) {
		harm = "server-side apply refuses it";
	} else if (step->place.is_hook) {
		harm = "server-side apply would refuse it";
		fault.harm = HARM_POSSIBLE;
	}
	fault.text = plan_say(plan, "a container lists the variable %s twice, so %s",
			      pod->repeated_variable, harm);
	plan_report(plan, fault);
}
