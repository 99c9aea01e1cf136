/* Server-side diff tries the update as a dry run, and so never gets as far as Force=true. */
#include "passes/passes.h"

void server_side_diff(struct plan *plan, const struct step *step)
{
	const struct app_settings *app = plan_app(plan);
	struct fault fault = { FINDING_SERVER_SIDE_DIFF, .step = step };

	if (!step_is_tracked(step) || !step_has_sync_option(step, "Force=true"))
		return;
	if (app_settings_diffs_on_server(app, plan->options.config)) {
		fault.text = "a change to an immutable field of it ends in a ComparisonError, "
			     "because the Application has server-side diff";
	} else if (!app->name) {
		fault.harm = HARM_POSSIBLE;
		fault.text = "if the Application has server-side apply or diff, a change to an "
			     "immutable field of it ends in a ComparisonError";
	}
	plan_report(plan, fault);
}
