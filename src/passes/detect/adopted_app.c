/* An app that is running already has no marker, so its first sync with detect would be an install.
 */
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
	/* A marker under another name would not be found, and the install Jobs would run again. */
	static const struct remedy pass_release = {
		BY_HELP_ALONE, .help = "if the app is running already, pass --release NAME to get "
				       "the command that marks it"
	};
	const struct step *marker = step_at(plan_steps(plan, is_new_marker), 0);
	const struct step *first = step_at(plan_steps(plan, step_is_newly_held), 0);

	if (!marker || !first)
		return;

	struct fault fault = { FINDING_ADOPTED_APP, .harm = HARM_POSSIBLE,
			       .at = first->resource->at, .remedy = pass_release };

	fault.text = "until a sync has written its marker, the app is taken for a new one";
	if (plan->options.release)
		fault.remedy = (struct remedy){ BY_COMMANDS(command_to_mark(plan, marker)) };
	plan_report(plan, fault);
}
