/* Keeps pre hooks before, and post hooks after, every ordinary wave, whatever their weights. */
#include "passes/passes.h"
#include "plan/step.h"

/* A rule's wave is meant relative to the groups, so it does not count. */
static bool counts(const struct step *step)
{
	return step_is_applied(step) && step->moment.phase == PHASE_SYNC && !step->placed_by &&
	       !step_ignores(step, FINDING_LARGE_WEIGHT);
}

static bool follows_offset(const struct step *step)
{
	return step->side && step->writes_wave && !step->is_fixed;
}

void correct_large_weight(struct plan *plan)
{
	int64_t first = 0, last = 0, widest = 0;
	const struct step *cause = NULL;

	VEC_EACH(each, &plan->steps) {
		if (counts(*each) && !follows_offset(*each)) {
			first = (*each)->moment.wave < first ? (*each)->moment.wave : first;
			last = (*each)->moment.wave > last ? (*each)->moment.wave : last;
		}
	}
	VEC_EACH(each, &plan->steps) {
		const struct step *step = *each;
		int64_t overlap = step->side < 0 ? step->weight - first : last - step->weight;

		if (counts(step) && follows_offset(step) &&
		    (overlap > widest ||
		     (cause && overlap == widest && step_compare(step, cause) < 0))) {
			widest = overlap;
			cause = step;
		}
	}
	if (widest < plan->offset)
		return;
	while (plan->offset <= widest)
		plan->offset *= 10;
	VEC_EACH(step, &plan->steps)
		if (follows_offset(*step))
			(*step)->moment.wave = (*step)->weight + (*step)->side * plan->offset;
	plan_report(plan, (struct finding){ FINDING_LARGE_WEIGHT, SEVERITY_NOTE, true, cause,
					    .wave = plan->offset,
					    .text = "it would cross the ordinary resources, so "
						    "hook waves are offset by {wave}" });
}
