/* depends-on parts its references by commas, and their parts by slashes. */
#include "passes/passes.h"

void cannot_link(struct plan *plan)
{
	long long last = plan_last_wave(plan, step_is_applied);

	ALL_STEPS(step, plan) {
		bool is_depended_on = step_is_applied(step) && step->place.at.wave < last;

		if (is_depended_on && (!*step_name(step) || strpbrk(step_name(step), ",/")))
			PLAN_REPORT(
				plan, FINDING_CANNOT_LINK, step, .harm = HARM_CERTAIN,
				.text = "depends-on cannot express its name, so Pulumi would fail");
	}
}
