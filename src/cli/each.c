/* `check --each`. Each release is freed before the next is read. */
#include "cli/invocation.h"
#include "report/results.h"

#include <unistd.h>

static bool check_one(struct invocation *call, const char *const *path, struct results *results)
{
	struct request request;
	struct run run = { .refusal = NOT_REFUSED };
	struct buf packed = { 0 };

	if (invocation_request(call, (struct texts){ path, 1 }, &request) &&
	    run_plan(&run, &call->settings, ONE_REQUEST(&request), &call->failure)) {
		log_findings_to_file(&call->log, &run.release.plan);
		result_pack(result_of_plan(*path, &run.release.plan, &call->arena), &packed);
	} else {
		log_failure(&call->log, &call->failure);
		result_pack(result_of_error(*path, VERDICT_FAILED,
					    failure_take(&call->failure, &call->arena)),
			    &packed);
	}

	bool ok = results_add(results, buf_str(&packed), &call->failure);

	run_free(&run);
	buf_free(&packed);
	return ok;
}

enum status command_each(struct invocation *call)
{
	struct page page = page_for(STDOUT_FILENO);
	struct results results = { .rows = { 0 } };
	struct request none = { .type = REQUEST_FILES };
	enum status status = STATUS_DONE;
	bool ok = run_prepare(&call->run, &call->settings, ONE_REQUEST(&none), &call->failure);

	VEC_EACH(path, &call->options.files)
		ok = ok && check_one(call, path, &results);
	results_sort_releases(&results);
	VEC_EACH(row, &results.rows)
		if (!finding_set_is_empty(&row->serious))
			status = STATUS_FINDINGS;
	page.hides_notes = call->options.given[OPTION_QUIET];
	if (!ok || !report_each(&page, &results, call->options.format, &call->failure) ||
	    results.rows.items[0].error)
		status = STATUS_FAILED;
	results_free(&results);
	return invocation_print(call, &page, status);
}
