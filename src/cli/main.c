#include "cli/invocation.h"
#include "cli/version.h"

#include <unistd.h>

static enum status print_help(struct invocation *call)
{
	static const char version[] = "hook2wave " HOOK2WAVE_VERSION "\n";
	const struct options *options = &call->options;
	struct page page = page_for(STDOUT_FILENO);
	int id;

	if (!options->given[OPTION_HELP])
		buf_puts(&page.text,
			 options->given[OPTION_VERSION] ? version : config_default_text);
	else if (options->command || !options->files.len)
		options_usage(&page, options->command);
	else if (spelling_choose(str_of(options->files.items[0]), finding_ids, "finding", NOWHERE,
				 &id, &call->failure))
		options_explain_finding(&page, (enum finding_id)id);
	else
		return STATUS_FAILED;
	return invocation_print(call, &page, STATUS_DONE);
}

static bool is_called_as_helm(const char *path)
{
	return same_text(path, "helm") || str_ends(str_of(path), "/helm");
}

static enum status run_command(struct invocation *call)
{
	static enum status (*const commands[])(struct invocation *) = {
		[COMMAND_REWRITE] = command_rewrite, [COMMAND_EXPLAIN] = command_report,
		[COMMAND_CHECK] = command_report,    [COMMAND_POST_RENDER] = command_rewrite,
		[COMMAND_CMP] = command_cmp,	     [COMMAND_APPLICATION] = command_application,
		[COMMAND_DIFF] = command_diff,	     [COMMAND_AUDIT] = command_audit,
		[COMMAND_PATCHES] = command_patches,
	};
	const struct options *options = &call->options;
	bool prepares_itself =
		options->command == COMMAND_CMP || options->command == COMMAND_APPLICATION;

	if (options->given[OPTION_HELP] || options->given[OPTION_VERSION] ||
	    options->given[OPTION_DEFAULT_CONFIG])
		return print_help(call);
	if (!prepares_itself && !options->files.len &&
	    !(options->given[OPTION_APP] && options->given[OPTION_REPO]) && isatty(STDIN_FILENO)) {
		struct page page = page_for(STDERR_FILENO);

		options_usage(&page, options->command);
		return invocation_print(call, &page, STATUS_FAILED);
	}
	if (!prepares_itself && !invocation_prepare(call))
		return STATUS_FAILED;
	return (options->given[OPTION_EACH] ? command_each : commands[options->command])(call);
}

int main(int argc, char **argv)
{
	struct invocation call = { .arena = { 0 } };
	struct failure log_failed = { 0 };

	/* Before anything that Helm would inherit. */
	if (argc && is_called_as_helm(argv[0]))
		return command_helm(&call, (const char *const *)argv + 1);
	if (argc > 1 && same_text(argv[1], "helm"))
		return command_helm(&call, (const char *const *)argv + 2);
	invocation_set_up_process();

	bool parsed = options_parse(&call.options, argc, (const char *const *)argv, &call.failure);
	bool opened = log_open(&call.log, &call.options, parsed ? &call.failure : &log_failed);
	enum status status = parsed && opened ? run_command(&call) : STATUS_FAILED;

	if (status != STATUS_DONE && call.failure.message.len) {
		options_suggest_command(&call.options, &call.failure);
		log_failure(&call.log, &call.failure);
	}
	buf_free(&log_failed.message);
	invocation_free(&call);
	return (int)status;
}
