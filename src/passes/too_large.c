/* Client-side apply copies an object into one of its own annotations, which has a limit. */
#include "engines/changes.h"
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"

static bool avoids_client_side_apply(struct plan *plan, const struct step *step)
{
	const char *options = step_options(step, ARGO_SYNC_OPTIONS, &plan->arena);

	return options_have(options, "ServerSideApply=true") ||
	       options_have(options, "Replace=true");
}

void correct_too_large(struct plan *plan, struct step *step)
{
	if (!step->resource->is_oversized || step_ignores(step, FINDING_TOO_LARGE) ||
	    avoids_client_side_apply(plan, step))
		return;
	step->applies_server_side = plan->options.engine->reach != REACH_NOTHING &&
				    !options_have(resource_value(step->resource, ARGO_SYNC_OPTIONS),
						  "ServerSideApply=false");

	/* A rule may still take the option away. */
	bool corrected = avoids_client_side_apply(plan, step);

	plan_report(plan,
		    (struct finding){
			    FINDING_TOO_LARGE, corrected ? SEVERITY_NOTE : SEVERITY_WARNING,
			    corrected, step, .wave = APPLY_LIMIT,
			    .text = corrected ? "it is near or over the {wave} bytes of "
						"client-side apply, so it gets ServerSideApply=true"
					      : "it is near or over the {wave} bytes of "
						"client-side apply, so applying it can fail" });
}
