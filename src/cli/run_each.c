/* `check --each`. Each release is freed before the next is read, and its findings wait in a file.
 */
#include "base/file.h"
#include "cli/invocation.h"
#include "passes/pipeline.h"
#include "release/rewrite.h"
#include "report/fleet.h"

#include <errno.h>
#include <unistd.h>

static const char *keep_failure(struct invocation *run)
{
	struct buf text = { 0 };

	log_failure(&run->log, &run->failure);
	position_format(&text, run->failure.at);
	buf_printf(&text, ": %s", buf_text(&run->failure.message));
	run->failure.message.len = 0;
	return arena_take(&run->arena, &text);
}

static struct fleet_row check_one(struct invocation *run, const char *path, struct page *sections,
				  enum format format)
{
	struct fleet_row row = { path, .start = (uint64_t)lseek(sections->fd, 0, SEEK_END) };
	struct release release;

	matcher_forget_uses(&run->matcher);
	release_init(&release, run->planning);

	bool ok = invocation_read_file(run, path, &release);

	if (ok)
		pipeline_run(&release.plan, ALL_PASSES);
	if (ok && (run->options.given[OPTION_AS_IS] || rewrite_release(&release, &run->failure))) {
		plan_sort_findings(&release.plan);
		log_findings_to_file(&run->log, &release.plan);
		fleet_count(&row, &release.plan);
	} else {
		row.failure = keep_failure(run);
	}
	fleet_section(sections, &row, row.failure ? NULL : &release.plan, format);
	page_flush(sections, true);
	row.end = (uint64_t)lseek(sections->fd, 0, SEEK_END);
	release_free(&release);
	return row;
}

static bool print_all(struct invocation *run, const fleet *rows, const struct page *sections,
		      enum format format)
{
	struct page page = page_for(STDOUT_FILENO);
	const char *separator = "";
	bool ok = true;

	fleet_head(&page, rows, format);
	VEC_EACH(row, rows) {
		if (row->start == row->end)
			continue;
		buf_puts(&page.text, separator);
		separator = fleet_separator(format);
		ok = ok && invocation_copy_section(run, sections, row->start, row->end, &page);
	}
	buf_puts(&page.text, fleet_tail(format));
	return invocation_print(run, &page) && ok;
}

enum status run_each(struct invocation *run)
{
	enum format format = (enum format)run->options.choice[OPTION_OUTPUT];
	struct page sections = page_for(STDOUT_FILENO);
	enum status status = STATUS_DONE;
	fleet rows = { 0 };

	sections.hides_notes = run->options.given[OPTION_QUIET];
	if (!invocation_prepare(run) || !file_open_temp(&sections.fd, &run->failure))
		return STATUS_FAILED;
	VEC_EACH(path, &run->options.files)
		VEC_PUSH(&rows, check_one(run, *path, &sections, format));
	fleet_sort(&rows);
	VEC_EACH(row, &rows)
		if (!finding_set_is_empty(&row->serious))
			status = STATUS_FINDINGS;
	errno = sections.error;
	if ((errno && !FAIL_ERRNO(&run->failure, file_temp_folder(),
				  "write a temporary file (see TMPDIR)")) ||
	    !print_all(run, &rows, &sections, format) || (rows.len && rows.items[0].failure))
		status = STATUS_FAILED;
	close(sections.fd);
	buf_free(&sections.text);
	free(rows.items);
	return status;
}
