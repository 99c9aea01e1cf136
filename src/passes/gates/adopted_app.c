/* An app that is running already has no marker, so its install Jobs would run once more. */
#include "base/escape.h"
#include "passes/objects.h"
#include "passes/passes.h"

static bool is_new_marker(const struct step *step)
{
	return step->text && step_has_own_role(step, "marker");
}

static const char *command_to_mark(struct plan *plan, const struct step *marker)
{
	const char *namespace = plan_home_namespace(plan);
	struct buf command = { 0 };

	buf_puts(&command, "kubectl create configmap ");
	escape_shell(&command, str_of(marker->resource->name));
	if (namespace) {
		buf_puts(&command, " -n ");
		escape_shell(&command, str_of(namespace));
	}
	buf_puts(&command, " \\\n  --from-literal=install=" PATCH_TO_SKIP
			   " \\\n  --from-literal=upgrade=" PATCH_TO_RUN "\n");
	return arena_take(&plan->arena, &command);
}

void adopted_app(struct plan *plan)
{
	const struct step *marker = step_at(plan_steps(plan, is_new_marker), 0);
	const struct step *first = step_at(plan_steps(plan, step_is_newly_held_to_run_once), 0);
	const char *text = "until a sync has written the marker, install Jobs run";

	EACH_STEP(job, plan, step_is_newly_held) {
		if (step_is_held_for_upgrade(job) && !plan_has_sign_for(plan, job)) {
			first = job;
			text = "until a sync has written the marker, the app is taken for a new "
			       "one";
		}
	}
	if (!marker || !first)
		return;

	struct remedy remedy = { BY_COMMANDS(command_to_mark(plan, marker)) };

	/* A marker under another name would not be found. */
	if (!plan->options.release)
		remedy.help =
			plan_say(plan,
				 "%s; but if it goes through the wrapper or the plugin, first "
				 "pass --release NAME here",
				 finding_remedies[FINDING_ADOPTED_APP].help);
	PLAN_REPORT(plan, FINDING_ADOPTED_APP, .harm = HARM_POSSIBLE, .at = first->resource->at,
		    .text = text, .remedy = remedy);
}
