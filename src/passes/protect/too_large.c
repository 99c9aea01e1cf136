/* Client-side apply copies an object into one of its own annotations, which has a limit. */
#include "passes/passes.h"

void too_large(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_TOO_LARGE, .step = step };

	if (!step->resource->is_oversized || step_has_sync_option(step, "ServerSideApply=true") ||
	    step_has_sync_option(step, "Replace=true"))
		return;
	if (!effective_sync_option(step, plan_app(plan), "ServerSideApply=true") &&
	    !effective_sync_option(step, plan_app(plan), "Replace=true"))
		fault.text = plan_say(plan,
				      "it is near or over the %d bytes of client-side apply, so "
				      "applying it can fail",
				      APPLY_LIMIT);
	fault.corrected = plan_say(plan,
				   "it is near or over the %d bytes of client-side apply, so it "
				   "gets ServerSideApply=true",
				   APPLY_LIMIT);
	if (options_have(resource_value(step->resource, ARGO_SYNC_OPTIONS),
			 "ServerSideApply=false"))
		plan_report(plan, fault);
	else
		PLAN_EDIT(plan, fault, SYNC_OPTION("ServerSideApply=true"));
}
