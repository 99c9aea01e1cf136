/* What the driver itself has to say of a run, and whether its output may be used. */
#include "run/steps.h"
#include "wording/format.h"

void run_add_notices(struct run *run)
{
	struct plan *plan = &run->release.plan;

	if (run->lacks_detect)
		PLAN_REPORT(plan, FINDING_HELD_TASK,
			    .text = plan_say(
				    plan,
				    "the operation detect is for Argo CD, so no Job is skipped: %s",
				    plan->options.engine->instead_of_detect));
	misnamed_config(run);
	no_resources(run);
	not_a_render(run);
	unseen_hooks(run);
}

void run_decide(struct run *run, bool has_output)
{
	struct plan *plan = &run->release.plan;
	size_t warnings = findings_count(&plan->findings, SEVERITY_WARNING),
	       errors = findings_count(&plan->findings, SEVERITY_ERROR);
	struct buf text = { 0 };

	plan_sort_findings(plan);
	if (plan_is_as_is(plan))
		return;
	if (!has_output && run->settings.emptiness == EMPTY_IS_REFUSED) {
		run->refusal = REFUSED_AS_EMPTY;
		buf_printf(
			&text,
			"there are no resources, and syncing that would prune the app. Check the "
			"render and the rules, or %s if the app is meant to be empty",
			run->settings.purpose == PURPOSE_REPO_SERVER
				? "set the parameter \"allow-empty\""
				: "pass --allow-empty");
	} else if (errors || (warnings && run->is_strict)) {
		run->refusal = run->is_strict ? REFUSED_AS_STRICT : REFUSED_FOR_ERRORS;
		buf_puts(&text, "stopped by ");
		format_count(&text, errors ? errors : warnings, errors ? "error" : "warning");
		if (!errors)
			buf_puts(&text, run->settings.is_strict ? " (--strict)" : " (strict)");
	}
	if (run->refusal)
		plan->refusal = arena_take(&plan->arena, &text);
}
