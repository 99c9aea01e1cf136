/* `explain` and `check`. */
#include "cli/invocation.h"

#include <unistd.h>

enum status command_report(struct invocation *call)
{
	static void (*const explainers[])(
		struct page *, const struct plan *) = { [FORMAT_TEXT] = explain_text,
							[FORMAT_JSON] = explain_json,
							[FORMAT_MARKDOWN] = explain_markdown };
	const struct options *options = &call->options;
	const struct plan *plan = &call->run.release.plan;
	struct page page = page_for(STDOUT_FILENO);

	if (options->given[OPTION_REPO] && invocation_takes_app_as_deployed(call))
		call->settings.deployment = AS_DEPLOYED;
	if (!invocation_plan(call))
		return STATUS_FAILED;
	if (call->settings.deployment == AS_DEPLOYED && !invocation_opted_in(call))
		log_note(&call->log, "the app does not opt in, so this is its sync under Argo CD "
				     "alone; --engine argocd shows it rewritten");

	bool fails = findings_count(&plan->findings, SEVERITY_NOTE) < plan->findings.len;

	log_findings_to_file(&call->log, plan);
	if (options->command == COMMAND_EXPLAIN) {
		fails = fails && options->given[OPTION_STRICT];
		explainers[options->format](&page, plan);
	} else {
		page.hides_notes = options->given[OPTION_QUIET];
		report_check(&page, plan, options->format);
	}
	if (call->run.is_refused_under_argo)
		fails = invocation_refuse(call, &call->run) != STATUS_DONE;
	return invocation_print(call, &page, fails ? STATUS_FINDINGS : STATUS_DONE);
}
