/* Keeps pre hooks before, and post hooks after, every ordinary wave, whatever their weights. */
#include "passes/passes.h"

/* A rule's wave is meant relative to the groups, so it does not count. */
static bool counts(const struct step *step)
{
	return step_is_applied(step) && step->place.at.phase == PHASE_SYNC && !step->place.by &&
	       (step->place.at.wave || plan_follows_offset(step));
}

void widen_offset(struct plan *plan)
{
	step_list steps = plan_steps_for(plan, FINDING_LARGE_WEIGHT, counts);
	struct fault fault = { FINDING_LARGE_WEIGHT,
			       .corrected = "it would cross the ordinary resources, so hook waves "
					    "are offset by {number}" };
	int64_t first = 0, last = 0, widest = 0, offset = plan->offset;

	VEC_EACH(step, &steps) {
		if (!plan_follows_offset(*step) && (*step)->place.at.wave < first)
			first = (*step)->place.at.wave;
		if (!plan_follows_offset(*step) && (*step)->place.at.wave > last)
			last = (*step)->place.at.wave;
	}
	VEC_EACH(step, &steps) {
		int64_t weight = (*step)->hook.weight;
		int64_t overlap =
			(*step)->place.group == PRE_HOOKS ? weight - first : last - weight;

		if (plan_follows_offset(*step) && overlap > widest) {
			widest = overlap;
			fault.step = *step;
		}
	}
	while (offset <= widest)
		offset *= 10;
	if (offset != plan->offset)
		plan_set_offset(plan, fault, offset);
	free(steps.items);
}
