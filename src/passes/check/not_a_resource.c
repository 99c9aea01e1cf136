/* Usually a message that was printed into the render. */
#include "passes/passes.h"

void not_a_resource(struct plan *plan)
{
	VEC_EACH(at, &plan->strays)
		PLAN_REPORT(plan, FINDING_NOT_A_RESOURCE, .at = *at,
			    .text = "this document is not a Kubernetes resource; it is passed "
				    "through, and applying it fails");
}
