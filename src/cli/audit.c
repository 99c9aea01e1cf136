#include "cli/invocation.h"
#include "report/results.h"

#include <unistd.h>

static bool judge_all(struct invocation *call, struct audit *audit)
{
	text_list *paths = &call->options.files;

	if (!paths->len)
		VEC_PUSH(paths, "-");
	if (!invocation_open_fleet(call, (struct texts){ paths->items, paths->len }, audit))
		return false;
	VEC_EACH(path, paths)
		if (!fleet_add_input(&call->fleet, *path, &call->failure))
			return false;
	if (!invocation_run_audit(call, audit))
		return false;
	return audit->results.rows.len ||
	       FAIL(&call->failure, NOWHERE,
		    "the input leads to no Application of argoproj.io. If a chart renders them, "
		    "name that chart's own folder; for an app's render, use "
		    "\"hook2wave check --as-is\"");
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

	if (judge_all(call, &audit) &&
	    report_audit(&page, &audit.results, call->options.format, &call->failure))
		status = status_of(&audit.results.rows, call->options.given[OPTION_ALLOW_SKIPPED]);
	results_free(&audit.results);
	return invocation_print(call, &page, status);
}
