#include "cmp/child.h"

#include "base/file.h"
#include "base/mem.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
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

sigset_t child_hold_signals(void)
{
	sigset_t awaited = awaited_signals(), before;

	(void)signal(SIGCHLD, SIG_DFL);
	sigprocmask(SIG_BLOCK, &awaited, &before);
	return before;
}

void child_release_signals(const sigset_t *before)
{
	sigprocmask(SIG_SETMASK, before, NULL);
}

/* Returns 0 or an errno. */
static int spawn(const char *program, const char *const *argv, const int *streams, pid_t *child)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t ignored_here, none;
	int error = 0;

	if (posix_spawn_file_actions_init(&actions) || posix_spawnattr_init(&attributes))
		mem_exhausted();
	sigemptyset(&ignored_here);
	sigaddset(&ignored_here, SIGPIPE);
	sigaddset(&ignored_here, SIGXFSZ);
	posix_spawnattr_setsigdefault(&attributes, &ignored_here);
	sigemptyset(&none);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
	for (int fd = 0; fd < STREAM_COUNT && !error; fd++)
		error = posix_spawn_file_actions_adddup2(&actions, streams[fd], fd);
	if (!error)
		error = posix_spawnp(child, program, &actions, &attributes, (char *const *)argv,
				     environ);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return error;
}

static void await_end(pid_t child, int *status)
{
	sigset_t awaited = awaited_signals();

	for (int number; !waitpid(child, status, WNOHANG);) {
		if (sigwait(&awaited, &number) || number == SIGCHLD)
			continue;
		/* Helm takes a milder signal as a request, and may go on for long. */
		kill(child, SIGKILL);
		waitpid(child, status, 0);
		(void)raise(number);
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
