/* Each app is judged by a worker. Only its row stays in memory, and its details wait in a file. */
#include "audit/workers.h"
#include "base/env.h"
#include "base/file.h"
#include "cli/judge.h"
#include "cmp/child.h"

#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 180, MOST_JOBS = 256, MOST_SECONDS = 86400 };

struct audit {
	struct invocation *run;
	enum format format;
	struct applications apps;
	struct workspace workspace;
	struct workers workers;
	audit_rows rows;
	struct page sections;
	bool shows_progress;
};

static bool read_count(struct invocation *run, enum option option, int64_t most, int64_t *count)
{
	const char *given = run->options.given[option];

	return !given || (str_to_int(str_of(given), count) && *count > 0 && *count <= most) ||
	       FAIL(&run->failure, NOWHERE, "%s needs a whole number from 1 to %lld",
		    option_types[option].name, (long long)most);
}

/* The result comes first, and then the section. */
static void work(void *context, size_t index, int fd)
{
	const struct audit *audit = context;
	const struct found_app *app = &audit->apps.all.items[index];
	struct audit_details details = { app->name, .error = app->error };
	struct audit_result result = { .verdict = VERDICT_FAILED };
	struct page page = page_for(STDOUT_FILENO);
	struct failure failure = { 0 };
	struct buf text = { 0 };
	struct yaml_doc doc;

	/* What a killed worker leaves is then removed with the rest. */
	if (setenv("TMPDIR", audit->workspace.folder, true))
		mem_exhausted();
	if (!app->error && applications_parse(&audit->apps, app, &text, &doc, &failure)) {
		result.verdict = VERDICT_FINE;
		judge_application(audit->run, &audit->workspace, yaml_root(&doc), &result,
				  &details);
	} else if (!app->error) {
		details.error = buf_text(&failure.message);
	}
	page.fd = fd;
	buf_add(&page.text, (struct str){ (const char *)&result, sizeof(result) });
	audit_section(&page, &result, &details, audit->format);
	page_flush(&page, true);
	if (page.error)
		_exit(STATUS_FAILED);
}

static void show_progress(const struct audit *audit)
{
	struct buf line = { 0 };

	buf_puts(&line, "\r\033[K");
	if (audit->rows.len < audit->apps.all.len)
		buf_printf(&line, "%zu of %zu apps", audit->rows.len, audit->apps.all.len);
	if (audit->shows_progress)
		file_write(STDERR_FILENO, buf_str(&line));
	buf_free(&line);
}

static const char *cause_of_end(const struct audit *audit, int status)
{
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
		return arena_printf(&audit->run->arena,
				    "it was not rendered within %u s; raise --timeout",
				    audit->workers.seconds);
	return "the process that judged it ended without a result, perhaps for want of memory or "
	       "of room in TMPDIR";
}

static void take_result(void *context, size_t index, int fd, int status)
{
	struct audit *audit = context;
	struct arena *arena = &audit->run->arena;
	const char *name = audit->apps.all.items[index].name;
	struct audit_result result = { .verdict = VERDICT_FAILED };
	uint64_t start = (uint64_t)lseek(audit->sections.fd, 0, SEEK_END);
	struct buf all = { 0 };

	if (!status && file_read_all(fd, SIZE_MAX, &all) && all.len >= sizeof(result)) {
		memcpy(&result, all.data, sizeof(result));
		buf_add(&audit->sections.text, str_slice(buf_str(&all), sizeof(result), all.len));
	} else {
		audit_section(&audit->sections, &result,
			      &(struct audit_details){ name, .error = cause_of_end(audit, status) },
			      audit->format);
	}
	page_flush(&audit->sections, true);
	VEC_PUSH(&audit->rows,
		 (struct audit_row){ name, result.verdict, result.advice, result.changed,
				     arena_text(arena, str_of(result.subject)),
				     result.verdict >= VERDICT_SKIPPED
					     ? "see below"
					     : arena_text(arena, str_of(result.clause)),
				     start, (uint64_t)lseek(audit->sections.fd, 0, SEEK_END) });
	show_progress(audit);
	buf_free(&all);
}

/* A worker leaves this folder, and then reads the configs again for an app that has its own. */
static void keep_config_path(struct invocation *run, enum option option, const char *variable)
{
	const char *path =
		run->options.given[option] ? run->options.given[option] : env_or(variable, NULL);

	if (path)
		run->options.given[option] = file_real_path(&run->arena, path);
}

static bool prepare(struct audit *audit)
{
	struct invocation *run = audit->run;
	int64_t jobs = sysconf(_SC_NPROCESSORS_ONLN), seconds = DEFAULT_SECONDS;

	if (!read_count(run, OPTION_JOBS, MOST_JOBS, &jobs) ||
	    !read_count(run, OPTION_TIMEOUT, MOST_SECONDS, &seconds) ||
	    !invocation_load_config(run))
		return false;
	keep_config_path(run, OPTION_CONFIG, "HOOK2WAVE_CONFIG");
	keep_config_path(run, OPTION_BASE_CONFIG, "HOOK2WAVE_BASE_CONFIG");
	VEC_EACH(argument, &run->options.repositories)
		if (!workspace_add_checkout(&audit->workspace, *argument, &run->arena,
					    &run->failure))
			return false;
	if (!run->options.files.len)
		VEC_PUSH(&run->options.files, "-");
	VEC_EACH(path, &run->options.files)
		if (!applications_find(&audit->apps, *path, &run->failure))
			return false;
	audit->workers = (struct workers){
		audit->apps.all.len, jobs > 0 ? (size_t)jobs : 1, (unsigned)seconds, audit, work,
		take_result
	};
	return audit->apps.all.len || FAIL(&run->failure, NOWHERE,
					   "the input has no Application of argoproj.io; for a "
					   "rendered chart, use \"hook2wave check --as-is\"");
}

static bool judge_all(struct audit *audit)
{
	struct invocation *run = audit->run;
	sigset_t before = child_hold_signals();
	const char *folder;
	bool ok = file_make_temp_folder(&run->arena, &folder, &run->failure);

	if (ok) {
		audit->workspace.folder = file_real_path(&run->arena, folder);
		show_progress(audit);
		ok = workers_run(&audit->workers, &run->failure);
		file_remove_tree(folder);
	}
	child_release_signals(&before);
	return ok;
}

static bool print_all(struct audit *audit)
{
	struct page page = page_for(STDOUT_FILENO);
	bool ok = true;

	audit_sort(&audit->rows);
	audit_head(&page, &audit->rows, audit->format);
	VEC_EACH(row, &audit->rows) {
		if (audit->format == FORMAT_JSON && row != audit->rows.items)
			buf_putc(&page.text, ',');
		ok = ok && invocation_copy_section(audit->run, &audit->sections, row->start,
						   row->end, &page);
	}
	audit_tail(&page, &audit->rows, audit->format);
	return invocation_print(audit->run, &page) && ok;
}

static enum status status_of(const audit_rows *rows)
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

enum status run_audit(struct invocation *run)
{
	struct audit audit = { run, (enum format)run->options.choice[OPTION_OUTPUT],
			       .sections = page_for(STDOUT_FILENO),
			       .shows_progress =
				       isatty(STDERR_FILENO) && !run->options.given[OPTION_QUIET] };
	enum status status = STATUS_FAILED;

	if (prepare(&audit) && file_open_temp(&audit.sections.fd, &run->failure)) {
		if (judge_all(&audit) && print_all(&audit))
			status = status_of(&audit.rows);
		close(audit.sections.fd);
	}
	applications_free(&audit.apps);
	free(audit.workspace.checkouts.items);
	free(audit.rows.items);
	buf_free(&audit.sections.text);
	return status;
}
