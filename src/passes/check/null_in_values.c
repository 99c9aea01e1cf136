/* A client-side apply patches a custom resource, and in such a patch a null removes its key. */
#include "passes/passes.h"

void null_in_values(struct plan *plan)
{
	const struct app_settings *app = plan_app(plan);

	if (app->null_value)
		PLAN_REPORT(plan, FINDING_NULL_IN_VALUES, .at = app->at,
			    .text = plan_say(plan,
					     "%s is null, which a client-side apply drops from the "
					     "Application, so Helm keeps the chart's default",
					     app->null_value));
}
