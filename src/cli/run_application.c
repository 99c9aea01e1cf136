#include "cli/invocation.h"
#include "release/application.h"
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
	struct page page = page_for(STDERR_FILENO);

	VEC_EACH(setting, list)
		if (setting->is_refused || !run->options.given[OPTION_QUIET])
			add_line(&page,
				 setting->is_refused ? "warning: the Application turns off what "
						       "the release needs: "
						     : "added ",
				 setting);
	VEC_EACH(finding, &run->release.plan.findings)
		if (finding->id == FINDING_UNSTABLE_SECRET && finding->severity == SEVERITY_NOTE &&
		    step_is_tracked(finding->step) && !run->options.given[OPTION_QUIET])
			add_line(
				&page, "not added, ",
				&(struct setting){
					finding, .text = "unless --second-render shows the need" });
	if (!list->len && !run->options.given[OPTION_QUIET])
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
		if (setting->is_refused && run->options.given[OPTION_STRICT])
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
	bool ok = read_application(run) && invocation_prepare(run) && invocation_plan(run) &&
		  (run->release.plan.input_count ||
		   FAIL(&run->failure, NOWHERE, "the render has no resources: did it fail?")) &&
		  invocation_compare_renders(run);

	plan_sort_findings(&run->release.plan);

	return ok ? merge_and_write(run, &run->application) : STATUS_FAILED;
}
