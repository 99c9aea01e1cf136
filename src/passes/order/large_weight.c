/* Keeps pre hooks before, and post hooks after, every ordinary wave, whatever their weights. */
#include "passes/passes.h"

/* A rule's wave is meant relative to the groups, so it does not count. */
static bool counts(const struct step *step)
{
	if (!step_is_applied(step) || step->place.at.phase != PHASE_SYNC || step->place.by)
		return false;
	return step->place.at.wave || plan_follows_offset(step);
}

void large_weight(struct plan *plan)
{
	const step_list *steps = plan_steps_for(plan, FINDING_LARGE_WEIGHT, counts);
	struct fault fault = { .id = FINDING_LARGE_WEIGHT };
	long long first = 0, last = 0, widest = 0, offset = plan->offset;

	EACH_IN(step, steps) {
		if (!plan_follows_offset(step) && step->place.at.wave < first)
			first = step->place.at.wave;
		if (!plan_follows_offset(step) && step->place.at.wave > last)
			last = step->place.at.wave;
	}
	EACH_IN(step, steps) {
		long long overlap = last - step->hook.weight;

		if (step->place.group == PRE_HOOKS)
			overlap = step->hook.weight - first;
		if (plan_follows_offset(step) && overlap > widest) {
			widest = overlap;
			fault.step = step;
		}
	}
	while (offset <= widest)
		offset *= 10;
	if (offset == plan->offset)
		return;
	fault.corrected = plan_say(
		plan, "it would cross the ordinary resources, so hook waves are offset by %lld",
		offset);
	plan_set_offset(plan, fault, offset);
}
