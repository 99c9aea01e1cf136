#include "app/additions.h"
#include "app/sources.h"
#include "base/file.h"
#include "cli/invocation.h"
#include "output/to_file.h"
#include "wording/format.h"

#include <unistd.h>

static void add_line(struct page *page, const char *start, const struct addition *addition)
{
	struct pen pen = { page, .indent = 2 };
	struct buf line = { 0 };

	buf_printf(&line, "%s%s", start, addition->text);
	if (addition->cause) {
		buf_puts(&line, ", for ");
		format_message(&line, addition->cause);
		buf_printf(&line, " [%s]", finding_ids[addition->cause->id]);
	}
	pen_put_prose(&pen, STYLE_PLAIN, buf_str(&line));
	pen_end_line(&pen);
	buf_free(&line);
}

static void tell(const struct invocation *call, const additions *list)
{
	static const char *const starts[] = { [ADDITION_MADE] = "added ",
					      [ADDITION_LEFT_ALONE] = "not added, ",
					      [ADDITION_TO_MEND] = "warning: " };
	struct page page = page_for_messages(STDERR_FILENO);
	bool adds = false;

	VEC_EACH(addition, list) {
		adds |= addition->state == ADDITION_MADE;
		if (addition->state == ADDITION_TO_MEND || !call->options.given[OPTION_QUIET])
			add_line(&page, starts[addition->state], addition);
	}
	if (!adds && !call->options.given[OPTION_QUIET])
		buf_puts(&page.text, "nothing to add\n");
	page_flush(&page, true);
	buf_free(&page.text);
}

/* What is ignored already is still looked at, since it may lack the options that go with it. */
static bool plan_without_remedies(struct invocation *call)
{
	struct app_spec *spec = arena_copy(&call->arena, &call->application.spec, sizeof(*spec));
	const struct app_settings *own = &call->application.spec.settings;

	spec->settings = (struct app_settings){ own->name, .diffs_on_server = own->diffs_on_server,
						.installed = own->installed };
	if (options_have(own->sync_options, "ServerSideApply=true"))
		spec->settings.sync_options = "ServerSideApply=true";
	call->settings.app = spec;
	return invocation_plan(call) &&
	       (call->run.release.plan.input_count ||
		FAIL(&call->failure, NOWHERE, "the render has no resources: did it fail?"));
}

/* Until an app goes through hook2wave, it needs remedies for what the rewrite would correct too. */
static bool plan_alone(struct invocation *call, struct run *alone, struct needs *needs)
{
	if (invocation_opted_in(call) || app_holds_our_output(call->application.body, &call->arena))
		return true;
	needs->alone = &alone->release.plan;
	return run_plan_alone(alone, &call->run, &call->failure);
}

static enum status merge_and_write(struct invocation *call, struct needs needs)
{
	additions list = application_merge(&call->application, needs);
	enum status status = STATUS_DONE;
	struct buf text = { 0 };

	VEC_EACH(addition, &list)
		if (addition->state == ADDITION_TO_MEND && call->options.given[OPTION_STRICT])
			status = STATUS_FINDINGS;
	if (status == STATUS_DONE &&
	    (!application_write(&call->application, &text, &call->failure) ||
	     !output_to_file(call->options.given[OPTION_OUTPUT_FILE],
			     (struct file_content){ .text = buf_str(&text) }, &call->failure)))
		status = STATUS_FAILED;
	else
		tell(call, &list);
	free(list.items);
	buf_free(&text);
	return status;
}

enum status command_application(struct invocation *call)
{
	const char *output = call->options.given[OPTION_OUTPUT_FILE];
	struct needs needs = { &call->run.release.plan, .sources = &call->sources };
	struct run alone = { .refusal = NOT_REFUSED };
	int lock = -1;
	/* From before it is read, or a second run's edit would be overwritten. */
	bool ok = (!output || file_lock(output, &lock, &call->failure)) &&
		  invocation_prepare(call) && plan_without_remedies(call) &&
		  plan_alone(call, &alone, &needs);
	enum status status = ok ? merge_and_write(call, needs) : STATUS_FAILED;

	run_free(&alone);
	if (lock >= 0)
		close(lock);
	return status;
}
