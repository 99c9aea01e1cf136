/* A workload's selector cannot be updated. */
#include "passes/passes.h"

void versioned_selector(struct plan *plan, const struct step *step)
{
	const char *label = step->resource->evidence->versioned_selector;

	if (label && step_is_tracked(step) && !step_has_sync_option(step, "Force=true"))
		PLAN_REPORT(
			plan, FINDING_VERSIONED_SELECTOR, step,
			.text = plan_say(plan,
					 "the sync that changes its label %s fails with \"field is "
					 "immutable\", because that is in its selector",
					 label));
}
