/* --stream plans only so many resources together, to tell what it left out. */
#include "base/limits.h"
#include "passes/passes.h"

void stream_unchecked(struct plan *plan)
{
	if (plan->streamed.resources > LIMIT_REHEARSED && plan->streamed.has_hooks)
		PLAN_REPORT(plan, FINDING_STREAM_UNCHECKED,
			    .text = plan_say(plan,
					     "past %d resources, --stream cannot tell if a "
					     "whole-release correction was needed",
					     LIMIT_REHEARSED));
}
