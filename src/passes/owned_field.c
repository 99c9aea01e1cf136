/* What the manifests set, each sync writes again, even if something else owns it or it is fixed. */
#include "passes/passes.h"
#include "plan/earliest.h"

static bool sets_replicas(const struct step *step)
{
	return step_is_tracked(step) && step->resource->drift &&
	       step->resource->drift->replicas != NO_COUNT;
}

static void report_replicas(struct plan *plan, struct step *workload, const struct step *autoscaler)
{
	const struct drift *range = autoscaler->resource->drift;
	struct fault fault = {
		FINDING_OWNED_FIELD,
		workload,
		autoscaler,
		.harm = HARM_POSSIBLE,
		.fields = "/spec/replicas",
		.number = workload->resource->drift->replicas,
		.text = "{other} scales it, and each sync sets it back to {number} replicas"
	};

	/* An autoscaler leaves a workload at zero alone. */
	if (fault.number && (fault.number < range->fewest || fault.number > range->most)) {
		fault.harm = HARM_LIKELY;
		fault.text = "its replicas, {number}, are outside the range of {other}, so it "
			     "never stays Synced";
	}
	plan_report(plan, fault);
}

static void check_replicas(struct plan *plan)
{
	struct earliest workloads = earliest_of_objects(plan, sets_replicas);

	VEC_EACH(step, &plan->steps) {
		const struct resource *resource = (*step)->resource;

		if (!step_is_applied(*step) || !resource->drift ||
		    resource->drift->most == NO_COUNT)
			continue;
		VEC_EACH(link, &resource->links) {
			struct step *workload = earliest_target(&workloads, link, *step);

			if (workload && link->type == LINK_SERVED_BY)
				report_replicas(plan, workload, *step);
		}
	}
	earliest_free(&workloads);
}

void check_owned_fields(struct plan *plan)
{
	bool *is_patched = mem_alloc(plan->steps.len, sizeof(*is_patched));

	VEC_EACH(finding, &plan->findings)
		if (finding->id == FINDING_PATCHED_FIELD)
			is_patched[finding->step->index] = true;
	check_replicas(plan);
	VEC_EACH(step, &plan->steps) {
		const struct drift *drift = (*step)->resource->drift;

		if (!drift || !step_is_tracked(*step))
			continue;
		if (drift->filled_in && !is_patched[(*step)->index])
			PLAN_REPORT(plan, FINDING_OWNED_FIELD, *step, .harm = HARM_POSSIBLE,
				    .fields = drift->filled_in, .detail = drift->filler,
				    .text = "{detail}, and each sync undoes that");
		if (drift->versioned_claims)
			PLAN_REPORT(plan, FINDING_VERSIONED_CLAIM, *step, .harm = HARM_POSSIBLE,
				    .fields = drift->versioned_claims,
				    .text = "its claim template names a version but cannot be "
					    "updated, so the next version fails the sync");
	}
	free(is_patched);
}
