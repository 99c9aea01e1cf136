#include "cli/invocation.h"
#include "release/rewrite.h"

#include <unistd.h>

static bool print_report(struct invocation *run)
{
	static void (*const explainers[])(
		struct page *, const struct plan *) = { [FORMAT_TEXT] = explain_text,
							[FORMAT_JSON] = explain_json,
							[FORMAT_MARKDOWN] = explain_markdown };
	struct plan *plan = &run->release.plan;
	struct page page = page_for(STDOUT_FILENO);

	plan_sort_findings(plan);
	log_findings_to_file(&run->log, plan);
	if (run->options.command == COMMAND_EXPLAIN) {
		explainers[(enum format)run->options.choice[OPTION_OUTPUT]](&page, plan);
	} else {
		page.hides_notes = run->options.given[OPTION_QUIET];
		report_check(&page, plan, (enum format)run->options.choice[OPTION_OUTPUT]);
	}
	return invocation_print(run, &page);
}

enum status run_report(struct invocation *run)
{
	const struct options *options = &run->options;
	const struct plan *plan = &run->release.plan;

	if (options->given[OPTION_EACH])
		return run_each(run);

	/* The edits are made too, so that what a rewrite would refuse is refused here. */
	bool ok = invocation_prepare(run) && invocation_plan(run) &&
		  (options->given[OPTION_AS_IS] || rewrite_release(&run->release, &run->failure));

	ok = ok && invocation_compare_renders(run) && print_report(run);
	if (!ok)
		return STATUS_FAILED;
	if (options->command == COMMAND_EXPLAIN && !options->given[OPTION_STRICT])
		return STATUS_DONE;
	return findings_count(&plan->findings, SEVERITY_NOTE) < plan->findings.len ? STATUS_FINDINGS
										   : STATUS_DONE;
}
