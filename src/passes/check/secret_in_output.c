/* An output folder is meant to be committed. */
#include "passes/passes.h"

void secret_in_output(struct plan *plan, const struct step *step)
{
	if (plan->options.writes_folder && step->resource->has_secret_data)
		PLAN_REPORT(plan, FINDING_SECRET_IN_OUTPUT, step,
			    .text = "its data goes into the output folder, where everyone who can "
				    "read the repository can read it");
}
