#include "cli/invocation.h"
#include "report/results.h"

#include <unistd.h>

static bool judge_all(struct invocation *call, struct audit *audit)
{
	struct texts paths = invocation_fleet_paths(call);

	if (!invocation_open_fleet(call, paths, audit))
		return false;
	VEC_EACH(path, &paths)
		if (!fleet_add_input(&call->fleet, *path, &call->failure))
			return false;
	return invocation_run_audit(call, audit) &&
	       (audit->results.rows.len || invocation_fail_for_no_app(call));
}

static enum status status_of(const result_list *rows, bool allows_skipped)
{
	bool any_judged = false, any_at_risk = false;

	VEC_EACH(row, rows) {
		if (row->verdict == VERDICT_FAILED ||
		    (row->verdict == VERDICT_SKIPPED && !allows_skipped))
			return STATUS_FAILED;
		any_judged |= row->verdict != VERDICT_SKIPPED;
		any_at_risk |= row->verdict != VERDICT_SKIPPED && row->verdict != VERDICT_FINE;
	}
	if (!any_judged)
		return STATUS_FAILED;
	return any_at_risk ? STATUS_FINDINGS : STATUS_DONE;
}

enum status command_audit(struct invocation *call)
{
	struct audit audit = { .settings = call->settings };
	struct page page = page_for(STDOUT_FILENO);
	enum status status = STATUS_FAILED;

	if (call->options.given[OPTION_BASE])
		return command_review(call);
	if (judge_all(call, &audit) &&
	    report_audit(&page, &audit.results, call->options.format, &call->failure))
		status = status_of(&audit.results.rows, call->options.given[OPTION_ALLOW_SKIPPED]);
	results_free(&audit.results);
	return invocation_print(call, &page, status);
}
