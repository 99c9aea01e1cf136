/* Whoever writes `wave: -1` may not know that the hooks are a thousand waves away. */
#include "passes/passes.h"

static bool is_job_at_its_weight(const struct step *step)
{
	return step_is_running_task(step) && step_was_helm_hook(step) && !step->place.by;
}

static void check(struct plan *plan, const struct step *step, const struct step *first,
		  const struct step *last)
{
	struct fault fault = { FINDING_WAVE_AMONG_HOOKS, step, .harm = HARM_POSSIBLE,
			       .rule = step->rules->last[RULE_WAVE] };
	long long wave = step->place.at.wave;

	if (!fault.rule || !step_is_applied(step) || llabs(wave) > plan->offset / 2)
		return;
	if (wave < 0 && step_precedes(first, step)) {
		fault.other = first;
		fault.remedy = (struct remedy){ BY_GOING_BEFORE(first) };
		fault.text = plan_say(plan, "wave %lld is still after %s/%s, a pre hook", wave,
				      STEP_ARG(first));
	} else if (wave > 0 && step_precedes(step, last)) {
		fault.other = last;
		fault.remedy = (struct remedy){ BY_GOING_AFTER(last) };
		fault.text = plan_say(plan, "wave %lld is still before %s/%s, a post hook", wave,
				      STEP_ARG(last));
	}
	plan_report(plan, fault);
}

void wave_among_hooks(struct plan *plan)
{
	const step_list *jobs = plan_steps(plan, is_job_at_its_weight);

	if (!jobs->len)
		return;
	ALL_STEPS(step, plan)
		check(plan, step, jobs->items[0], jobs->items[jobs->len - 1]);
}
