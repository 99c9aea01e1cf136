#include "cmp/child.h"

#include "base/file.h"
#include "base/mem.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_CAUSE = 4000 };

static sigset_t awaited_signals(void)
{
	static const int stopping[] = { SIGTERM, SIGINT, SIGHUP };
	struct sigaction action;
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGCHLD);
	ARRAY_EACH(number, stopping)
		if (!sigaction(*number, NULL, &action) && action.sa_handler != SIG_IGN)
			sigaddset(&set, *number);
	return set;
}

/* Some systems throw away a signal that has no handler, even while it is blocked. */
static void do_nothing(int number)
{
	(void)number;
}

sigset_t child_hold_signals(void)
{
	sigset_t awaited = awaited_signals(), before;

	(void)signal(SIGCHLD, do_nothing);
	sigprocmask(SIG_BLOCK, &awaited, &before);
	return before;
}

void child_release_signals(const sigset_t *before)
{
	sigprocmask(SIG_SETMASK, before, NULL);
}

static _Noreturn void become(const char *program, const char *const *argv, const int *streams,
			     int errors)
{
	sigset_t none;
	int fd = 0;

	(void)signal(SIGPIPE, SIG_DFL);
	(void)signal(SIGXFSZ, SIG_DFL);
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	while (fd < STREAM_COUNT && dup2(streams[fd], fd) == fd)
		fd++;
	if (fd == STREAM_COUNT)
		execvp(program, (char *const *)argv);

	int error = errno;

	file_write(errors, (struct str){ (const char *)&error, sizeof(error) });
	_exit(1);
}

/* Returns 0 or an errno, which the child sends through a pipe that a successful exec closes. */
static int spawn(const char *program, const char *const *argv, const int *streams, pid_t *child)
{
	pid_t parent = getpid();
	int errors[2], error = 0;

	if (pipe(errors))
		return errno;
	ARRAY_EACH(end, errors)
		fcntl(*end, F_SETFD, FD_CLOEXEC);
	*child = fork();
	if (!*child) {
		system_end_with(parent);
		become(program, argv, streams, errors[1]);
	}
	if (*child < 0)
		error = errno;
	close(errors[1]);
	if (*child > 0 && read(errors[0], &error, sizeof(error)) > 0)
		waitpid(*child, NULL, 0);
	close(errors[0]);
	return error;
}

bool child_await_any(void)
{
	sigset_t awaited = awaited_signals();
	int number;

	if (sigwait(&awaited, &number) || number == SIGCHLD)
		return true;
	(void)raise(number);
	return false;
}

static void await_end(pid_t child, int *status)
{
	while (!waitpid(child, status, WNOHANG)) {
		if (child_await_any())
			continue;
		/* Helm takes a milder signal as a request, and may go on for long. */
		kill(child, SIGKILL);
		waitpid(child, status, 0);
		return;
	}
}

bool child_run(const char *program, const char *const *argv, const int *streams, int *status,
	       struct failure *failure)
{
	sigset_t before = child_hold_signals();
	pid_t child = 0;
	int error = spawn(program, argv, streams, &child);

	if (!error)
		await_end(child, status);
	child_release_signals(&before);

	return !error || FAIL(failure, NOWHERE, "cannot run %s: %s", argv[0], strerror(error));
}

/* The end of what it said, since its error follows any warnings. */
static bool fail_with_cause(const char *const *argv, int status, int errors,
			    struct failure *failure)
{
	off_t len = lseek(errors, 0, SEEK_END),
	      start = len > LONGEST_CAUSE ? len - LONGEST_CAUSE : 0;
	struct buf said = { 0 };

	if (len > 0)
		file_read_at(errors, (uint64_t)start, (size_t)(len - start), &said);
	failure_set(failure, NOWHERE, "%s %s failed (%s %d):", argv[0], argv[1],
		    WIFEXITED(status) ? "exit status" : "signal",
		    WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
	for (struct str rest = buf_str(&said), line; str_split(&rest, '\n', &line);)
		if (str_trim(line).len)
			buf_join(&failure->message, " ", str_trim(line));
	buf_free(&said);
	return false;
}

static bool run(const char *program, const char *const *argv, struct str input, const int *streams,
		struct failure *failure)
{
	int status = 0;

	if (!file_write(streams[STDIN_FILENO], input) || lseek(streams[STDIN_FILENO], 0, SEEK_SET))
		return FAIL_ERRNO(failure, file_temp_folder(),
				  "write a temporary file (see TMPDIR)");
	if (!child_run(program, argv, streams, &status, failure))
		return false;
	if (!WIFEXITED(status) || WEXITSTATUS(status))
		return fail_with_cause(argv, status, streams[STDERR_FILENO], failure);
	return !lseek(streams[STDOUT_FILENO], 0, SEEK_SET) ||
	       FAIL_ERRNO(failure, NULL, "read a temporary file");
}

/* Files rather than pipes: nothing can block, and a failed render is never half read. */
bool child_capture(const char *program, const char *const *argv, struct str input, int *output,
		   struct failure *failure)
{
	int streams[STREAM_COUNT] = { -1, -1, -1 };
	bool ok = true;

	ARRAY_EACH(stream, streams)
		ok = ok && file_open_temp(stream, failure);
	ok = ok && run(program, argv, input, streams, failure);
	if (ok && output) {
		*output = streams[STDOUT_FILENO];
		streams[STDOUT_FILENO] = -1;
	}
	ARRAY_EACH(stream, streams)
		if (*stream >= 0)
			close(*stream);
	return ok;
}
