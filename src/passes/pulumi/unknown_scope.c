/* A reference in depends-on must have its target's namespace, or none if that has none. */
#include "passes/passes.h"

void unknown_scope(struct plan *plan)
{
	long long last = plan_last_wave(plan, step_is_applied);
	bool has_taken_default = false;

	EACH_STEP(step, plan, step_is_applied) {
		bool is_guess;
		enum scope scope = plan_scope_of(plan, step, &is_guess);

		if (step->place.at.wave == last) /* Nothing depends on the last wave. */
			return;
		if (is_guess)
			PLAN_REPORT(
				plan, FINDING_UNKNOWN_SCOPE, step,
				.text = plan_say(
					plan,
					"its CRD is not in the release, so its scope is unknown; "
					"taking it as %s, and Pulumi fails if it is not",
					scope == SCOPE_CLUSTER ? "cluster-scoped" : "namespaced"));
		if (scope == SCOPE_CLUSTER || *step->namespace || has_taken_default)
			continue;
		has_taken_default = true;
		PLAN_REPORT(plan, FINDING_UNKNOWN_SCOPE, step,
			    .text = "it names no namespace and --namespace is not given; taking "
				    "\"default\" for all such, and Pulumi fails if that is not its "
				    "own");
	}
}
