/* Client-side apply copies an object into one of its own annotations, which has a limit. */
#include "passes/passes.h"

void apply_on_server(struct plan *plan, struct step *step)
{
	struct fault fault = { FINDING_TOO_LARGE, step, .number = APPLY_LIMIT,
			       .text = "it is near or over the {number} bytes of client-side "
				       "apply, so applying it can fail",
			       .corrected = "it is near or over the {number} bytes of client-side "
					    "apply, so it gets ServerSideApply=true" };

	if (!step->resource->is_oversized ||
	    step_has_option(step, ARGO_SYNC_OPTIONS, "ServerSideApply=true") ||
	    step_has_option(step, ARGO_SYNC_OPTIONS, "Replace=true"))
		return;
	if (options_have(resource_value(step->resource, ARGO_SYNC_OPTIONS),
			 "ServerSideApply=false"))
		plan_report(plan, fault);
	else
		PLAN_EDIT(plan, fault, SYNC_OPTION("ServerSideApply=true"));
}
