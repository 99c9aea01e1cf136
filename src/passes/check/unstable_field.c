/* Argo CD renders anew for each commit, so a random value or a date is a change each time. */
#include "passes/passes.h"
#include "plan/unstable.h"

void unstable_field(struct plan *plan)
{
	VEC_EACH(difference, &plan->unstable.differences)
		if (!step_is(difference->step, KIND_SECRET))
			plan_report(plan, unstable_fault(plan, FINDING_UNSTABLE_FIELD, difference));
}
