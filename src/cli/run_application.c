#include "base/file.h"
#include "cli/invocation.h"
#include "release/app_settings.h"
#include "release/rewrite.h"
#include "report/format.h"

#include <unistd.h>

static void add_line(struct page *page, const char *start, const struct setting *setting)
{
	struct buf line = { 0 };

	buf_printf(&line, "%s%s", start, setting->text);
	if (setting->cause) {
		buf_puts(&line, ", for ");
		format_message(&line, setting->cause);
		buf_printf(&line, " [%s]", finding_ids[setting->cause->id]);
	}
	page_add(page, STYLE_PLAIN, buf_str(&line));
	buf_putc(&page->text, '\n');
	buf_free(&line);
}

static void tell(const struct invocation *run, const settings *list)
{
	static const char *const starts[] = { [SETTING_ADDED] = "added ",
					      [SETTING_LEFT_ALONE] = "not added, ",
					      [SETTING_TO_MEND] = "warning: " };
	struct page page = page_for(STDERR_FILENO);
	bool adds = false;

	VEC_EACH(setting, list) {
		adds |= setting->state == SETTING_ADDED;
		if (setting->state == SETTING_TO_MEND || !run->options.given[OPTION_QUIET])
			add_line(&page, starts[setting->state], setting);
	}
	if (!adds && !run->options.given[OPTION_QUIET])
		buf_puts(&page.text, "nothing to add\n");
	page_flush(&page, true);
	buf_free(&page.text);
}

/* What is ignored already is still looked at, since it may lack the options that go with it. */
static bool read_application(struct invocation *run)
{
	text_list *files = &run->options.files;
	const char *path = files->items[0];

	memmove(files->items, files->items + 1, --files->len * sizeof(path));
	if (!invocation_read_application(run, path))
		return false;

	const struct setup *own = &run->application.spec.setup;

	run->setup =
		arena_copy(&run->arena,
			   &(struct setup){ own->name, .applies_on_server = own->applies_on_server,
					    .diffs_on_server = own->diffs_on_server },
			   sizeof(*own));
	return true;
}

static enum status merge_and_write(struct invocation *run, struct application *app)
{
	settings list = application_merge(app, &run->release.plan);
	enum status status = STATUS_DONE;

	VEC_EACH(setting, &list)
		if (setting->state == SETTING_TO_MEND && run->options.given[OPTION_STRICT])
			status = STATUS_FINDINGS;
	if (status == STATUS_DONE &&
	    (!rewrite_release(&app->file, &run->failure) || !invocation_write(run, &app->file)))
		status = STATUS_FAILED;
	else
		tell(run, &list);
	free(list.items);
	return status;
}

enum status run_application(struct invocation *run)
{
	const char *output = run->options.given[OPTION_OUTPUT_FILE];
	int lock = -1;
	/* From before it is read, or a second run's edit would be overwritten. */
	bool ok = (!output || file_lock(output, &lock, &run->failure)) && read_application(run) &&
		  invocation_prepare(run) && invocation_plan(run) &&
		  (run->release.plan.input_count ||
		   FAIL(&run->failure, NOWHERE, "the render has no resources: did it fail?")) &&
		  invocation_compare_renders(run);

	plan_sort_findings(&run->release.plan);

	enum status status = ok ? merge_and_write(run, &run->application) : STATUS_FAILED;

	if (lock >= 0)
		close(lock);
	return status;
}
