#include "base/file.h"
#include "cli/invocation.h"
#include "cli/version.h"

#include <unistd.h>

static enum status print(struct invocation *run, const char *text)
{
	if (file_write(STDOUT_FILENO, str_of(text)))
		return STATUS_DONE;
	failure_set_errno(&run->failure, "<stdout>", "write");
	return STATUS_FAILED;
}

static enum status print_finding(struct invocation *run, const char *word)
{
	int id;

	if (spelling_choose(str_of(word), finding_ids, "finding", NOWHERE, &id, &run->failure))
		return print(run, arena_text(&run->arena, finding_reference((enum finding_id)id)));
	return STATUS_FAILED;
}

static bool is_called_as_helm(const char *path)
{
	return same_text(path, "helm") || str_ends(str_of(path), "/helm");
}

static enum status run_command(struct invocation *run)
{
	static enum status (*const commands[])(struct invocation *) = {
		[COMMAND_REWRITE] = run_rewrite, [COMMAND_EXPLAIN] = run_report,
		[COMMAND_CHECK] = run_report,	 [COMMAND_POST_RENDER] = run_rewrite,
		[COMMAND_CMP] = run_cmp,	 [COMMAND_APPLICATION] = run_application,
		[COMMAND_DIFF] = run_diff,	 [COMMAND_AUDIT] = run_audit,
		[COMMAND_PATCHES] = run_patches,
	};
	const struct options *options = &run->options;

	if (options->given[OPTION_HELP] && !options->command && options->files.len)
		return print_finding(run, options->files.items[0]);
	if (options->given[OPTION_HELP])
		return print(run, options_usage(options->command, &run->arena));
	if (options->given[OPTION_VERSION])
		return print(run, "hook2wave " HOOK2WAVE_VERSION "\n");
	if (options->given[OPTION_DEFAULT_CONFIG])
		return print(run, config_default_text);
	if (options->command != COMMAND_CMP && !options->files.len && isatty(STDIN_FILENO)) {
		file_write(STDERR_FILENO, str_of(options_usage(options->command, &run->arena)));
		return STATUS_FAILED;
	}
	return commands[options->command](run);
}

int main(int argc, char **argv)
{
	struct invocation run = { .input = STDIN_FILENO, .input_name = "<stdin>" };
	struct failure log_failed = { 0 };

	/* Before anything that Helm would inherit. */
	if (argc && is_called_as_helm(argv[0]))
		return run_helm(&run, (const char *const *)argv + 1);
	if (argc > 1 && same_text(argv[1], "helm"))
		return run_helm(&run, (const char *const *)argv + 2);
	invocation_set_up_process();

	bool parsed = options_parse(&run.options, argc, (const char *const *)argv, &run.failure);
	bool opened = log_open(&run.log, &run.options, parsed ? &run.failure : &log_failed);
	enum status status = parsed && opened ? run_command(&run) : STATUS_FAILED;

	if (status != STATUS_DONE && run.failure.message.len)
		log_failure(&run.log, &run.failure);
	buf_free(&log_failed.message);
	invocation_free(&run);
	return (int)status;
}
