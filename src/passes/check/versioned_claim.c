/* A StatefulSet's claim templates cannot be updated, not even in their labels. */
#include "passes/passes.h"

void versioned_claim(struct plan *plan, const struct step *step)
{
	const char *pointers = step->resource->evidence->versioned_claims;

	if (pointers && step_is_tracked(step))
		PLAN_REPORT(
			plan, FINDING_VERSIONED_CLAIM, step,
			.remedy = { BY_IGNORING_FIELDS(pointers) },
			.text = "its volumeClaimTemplates name a version but cannot be updated, so "
				"the next version fails the sync");
}
