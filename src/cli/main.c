#include "base/file.h"
#include "cli/invocation.h"
#include "cli/version.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static enum status print(struct invocation *run, const char *text)
{
	if (file_write(STDOUT_FILENO, str_of(text)))
		return STATUS_DONE;
	failure_set_errno(&run->failure, "<stdout>", "write");
	return STATUS_FAILED;
}

static enum status run_command(struct invocation *run)
{
	static enum status (*const commands[])(struct invocation *) = {
		[COMMAND_REWRITE] = run_rewrite, [COMMAND_EXPLAIN] = run_report,
		[COMMAND_CHECK] = run_report,	 [COMMAND_POST_RENDER] = run_rewrite,
		[COMMAND_CMP] = run_cmp,
	};
	const struct options *options = &run->options;

	if (options->given[OPTION_HELP])
		return print(run, options_usage(&run->arena));
	if (options->given[OPTION_VERSION])
		return print(run, "hook2wave " HOOK2WAVE_VERSION "\n");
	if (options->given[OPTION_DEFAULT_CONFIG])
		return print(run, config_default_text);
	if (options->command != COMMAND_CMP && !options->files.len && isatty(STDIN_FILENO)) {
		file_write(STDERR_FILENO, str_of(options_usage(&run->arena)));
		return STATUS_FAILED;
	}
	return commands[options->command](run);
}

/* Or else the next file opened would take a closed stream's place. Using these still fails. */
static void occupy_closed_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) != fd)
			_exit(STATUS_FAILED);
}

/* libfyaml 0.7 uses one allocation unchecked. Any other fault recurs on return, and is a crash. */
static void on_fault(int signal_number)
{
	(void)signal_number;
	if (errno == ENOMEM)
		mem_exhausted();
}

static void set_up_signals(void)
{
	struct sigaction once = { .sa_handler = on_fault, .sa_flags = (int)SA_RESETHAND };

	sigaction(SIGSEGV, &once, NULL);
	/* So that a closed pipe or a size limit is a failed write with a message. */
	(void)signal(SIGPIPE, SIG_IGN);
	(void)signal(SIGXFSZ, SIG_IGN);
}

int main(int argc, char **argv)
{
	struct invocation run = { .input = STDIN_FILENO, .input_name = "<stdin>" };
	struct failure log_failed = { 0 };

	occupy_closed_streams();
	set_up_signals();

	bool parsed = options_parse(&run.options, argc, (const char *const *)argv, &run.failure);
	bool opened = log_open(&run.log, &run.options, parsed ? &run.failure : &log_failed);
	enum status status = parsed && opened ? run_command(&run) : STATUS_FAILED;

	if (status != STATUS_DONE && run.failure.message.len)
		log_failure(&run.log, &run.failure);
	buf_free(&log_failed.message);
	invocation_free(&run);
	return (int)status;
}
