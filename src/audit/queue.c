#include "audit/queue.h"

#include "audit/judge.h"
#include "audit/workers.h"
#include "base/file.h"

#include <sys/wait.h>

static bool work(void *context, size_t index, int fd)
{
	const struct audit *audit = context;
	const struct found_app *app = &audit->apps.all.items[index];
	struct result result = result_of_error(app->name, VERDICT_FAILED, app->error);
	struct buf text = { 0 }, packed = { 0 };
	struct failure failure = { 0 };
	struct arena arena = { 0 };
	struct yaml_doc doc;

	if (!app->error && applications_parse(&audit->apps, app, &text, &doc, &failure))
		result = judge_application(app->name, yaml_root(&doc), audit->settings,
					   &audit->workspace, &arena);
	else if (!app->error)
		result = result_of_error(app->name, VERDICT_FAILED, buf_text(&failure.message));
	result_pack(result, &packed);
	return file_write(fd, buf_str(&packed));
}

static const char *cause_of_end(struct audit *audit, int status)
{
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
		return arena_printf(&audit->results.arena,
				    "it was not rendered within %u s; raise --timeout",
				    audit->seconds);
	return "the process that judged it ended without a result, perhaps for want of memory or "
	       "of room in TMPDIR";
}

static void show_progress(const struct audit *audit)
{
	if (audit->show_progress)
		audit->show_progress(audit->results.rows.len, audit->apps.all.len);
}

static bool take_result(void *context, size_t index, int fd, int status, struct failure *failure)
{
	struct audit *audit = context;
	struct buf packed = { 0 };

	if (status || !file_read_all(fd, SIZE_MAX, &packed)) {
		packed.len = 0;
		result_pack(result_of_error(audit->apps.all.items[index].name, VERDICT_FAILED,
					    cause_of_end(audit, status)),
			    &packed);
	}

	bool ok = results_add(&audit->results, buf_str(&packed), failure);

	show_progress(audit);
	buf_free(&packed);
	return ok;
}

bool audit_judge_all(struct audit *audit, struct failure *failure)
{
	struct workers workers = { &audit->apps.all.len,
				   audit->at_once,
				   audit->seconds,
				   audit->workspace.temp.path,
				   audit,
				   work,
				   take_result };

	show_progress(audit);
	if (!workers_run(&workers, failure))
		return false;
	results_sort_apps(&audit->results);
	return true;
}
