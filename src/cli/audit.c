#include "audit/queue.h"
#include "base/file.h"
#include "cli/invocation.h"
#include "report/results.h"

#include <unistd.h>

enum { DEFAULT_SECONDS = 180, MOST_JOBS = 256, MOST_SECONDS = 86400 };

static bool read_count(struct invocation *call, enum option option, int64_t most, int64_t *count)
{
	const char *given = call->options.given[option];

	return !given || (str_to_int(str_of(given), count) && *count > 0 && *count <= most) ||
	       FAIL(&call->failure, NOWHERE, "%s needs a whole number from 1 to %lld",
		    option_types[option].name, (long long)most);
}

static void show_progress(size_t done, size_t all)
{
	struct buf line = { 0 };

	buf_puts(&line, "\r\033[K");
	if (done < all)
		buf_printf(&line, "%zu of %zu apps", done, all);
	file_write(STDERR_FILENO, buf_str(&line));
	buf_free(&line);
}

static bool judge_all(struct invocation *call, struct audit *audit)
{
	int64_t jobs = sysconf(_SC_NPROCESSORS_ONLN), seconds = DEFAULT_SECONDS;
	struct options *options = &call->options;

	if (!read_count(call, OPTION_JOBS, MOST_JOBS, &jobs) ||
	    !read_count(call, OPTION_TIMEOUT, MOST_SECONDS, &seconds))
		return false;
	audit->at_once = jobs > 0 ? (size_t)jobs : 1;
	audit->seconds = (unsigned)seconds;
	if (isatty(STDERR_FILENO) && !options->given[OPTION_QUIET])
		audit->show_progress = show_progress;
	if (!options->files.len)
		VEC_PUSH(&options->files, "-");
	VEC_EACH(path, &options->files)
		if (!applications_find(&audit->apps, *path, &call->failure))
			return false;
	if (!audit->apps.all.len)
		return FAIL(&call->failure, NOWHERE,
			    "the input has no Application of argoproj.io; for a "
			    "rendered chart, use \"hook2wave check --as-is\"");
	if (!workspace_open(&audit->workspace, &options->repositories, &call->arena,
			    &call->failure))
		return false;

	bool ok = audit_judge_all(audit, &call->failure);

	temp_folder_close(&audit->workspace.temp);
	return ok;
}

static enum status status_of(const result_list *rows)
{
	bool any_judged = false, any_at_risk = false;

	VEC_EACH(row, rows) {
		if (row->verdict == VERDICT_FAILED)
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
		status = status_of(&audit.results.rows);
	applications_free(&audit.apps);
	results_free(&audit.results);
	return invocation_print(call, &page, status);
}
