#include "render/child.h"

#include "base/env.h"
#include "base/file.h"
#include "base/mem.h"
#include "base/scratch.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_CAUSE = 4000, STREAM_COUNT = 3 };

void variable_add(const struct variable **variables, const char *name, const char *value,
		  struct arena *arena)
{
	*variables = arena_copy(arena, &(struct variable){ name, value, *variables },
				sizeof(**variables));
}

const char *variable_or(const struct variable *variables, const char *name, const char *fallback)
{
	for (; variables; variables = variables->next)
		if (same_text(variables->name, name))
			return *variables->value ? variables->value : fallback;
	return env_or(name, fallback);
}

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

static sigset_t hold_signals(void)
{
	sigset_t awaited = awaited_signals(), before;

	(void)signal(SIGCHLD, do_nothing);
	sigprocmask(SIG_BLOCK, &awaited, &before);
	return before;
}

bool temp_folder_open(struct temp_folder *folder, struct arena *arena, struct failure *failure)
{
	struct scratch made;

	folder->signals = hold_signals();
	if (!scratch_make(&made, arena, failure)) {
		sigprocmask(SIG_SETMASK, &folder->signals, NULL);
		return false;
	}
	folder->path = made.path;
	folder->lock = made.lock;
	return true;
}

void temp_folder_close(const struct temp_folder *folder)
{
	scratch_remove(&(struct scratch){ folder->path, folder->lock });
	sigprocmask(SIG_SETMASK, &folder->signals, NULL);
}

void child_become(const struct child *child)
{
	for (const struct variable *variable = child->variables; variable;
	     variable = variable->next)
		setenv(variable->name, variable_or(child->variables, variable->name, ""), true);
	if (!child->folder || !chdir(child->folder))
		execvp(child->program ? child->program : child->argv[0],
		       (char *const *)child->argv);
}

static _Noreturn void become(const struct child *child, const int *streams, int errors)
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
		child_become(child);

	int error = errno;

	file_write(errors, (struct str){ (const char *)&error, sizeof(error) });
	_exit(1);
}

static bool open_pipe(int *ends)
{
	return !pipe(ends) && !fcntl(ends[0], F_SETFD, FD_CLOEXEC) &&
	       !fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

/* Returns 0 or an errno, which the child sends through a pipe that a successful exec closes. */
static int spawn(const struct child *child, const int *streams, pid_t *pid)
{
	pid_t parent = getpid();
	int errors[2], error = 0;

	if (!open_pipe(errors))
		return errno;
	*pid = fork();
	if (!*pid) {
		system_end_with(parent);
		become(child, streams, errors[1]);
	}
	if (*pid < 0)
		error = errno;
	close(errors[1]);
	if (*pid > 0 && read(errors[0], &error, sizeof(error)) > 0)
		waitpid(*pid, NULL, 0);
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

/* A process of its own, so that this one stays free to answer a request to stop. */
static pid_t start_copier(const int *pipe_ends, int file)
{
	pid_t parent = getpid(), copier = fork();
	struct buf piece = { 0 };
	ssize_t len;

	if (copier)
		return copier;
	system_end_with(parent);
	close(pipe_ends[1]);
	while ((len = file_read_some(pipe_ends[0], &piece)) > 0 &&
	       file_write(file, buf_str(&piece)))
		piece.len = 0;
	_exit(len ? errno : 0);
}

/* Helm exits 0 when it cannot write its output. So it writes to a pipe, and we check each write. */
static bool run_through_pipe(const struct child *child, const int *streams, int *status,
			     struct failure *failure)
{
	int pipe_ends[2], copied = 0;

	if (!open_pipe(pipe_ends))
		return FAIL(failure, NOWHERE, "cannot run %s: %s", child->argv[0], strerror(errno));

	sigset_t before = hold_signals();
	int piped[] = { streams[STDIN_FILENO], pipe_ends[1], streams[STDERR_FILENO] };
	pid_t pid = 0, copier = start_copier(pipe_ends, streams[STDOUT_FILENO]);
	int error = copier < 0 ? errno : spawn(child, piped, &pid);

	ARRAY_EACH(end, pipe_ends)
		close(*end);
	if (!error)
		await_end(pid, status);
	if (copier > 0)
		await_end(copier, &copied);
	sigprocmask(SIG_SETMASK, &before, NULL);
	if (error)
		return FAIL(failure, NOWHERE, "cannot run %s: %s", child->argv[0], strerror(error));
	errno = WIFEXITED(copied) ? WEXITSTATUS(copied) : EINTR;
	if (errno)
		return FAIL_ERRNO(failure, file_temp_folder(),
				  "write a temporary file (see TMPDIR)");
	return !lseek(streams[STDOUT_FILENO], 0, SEEK_SET) ||
	       FAIL_ERRNO(failure, NULL, "read a temporary file");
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

static bool end_as_it_did(const struct child *child, int status, struct failure *failure)
{
	if (WIFSIGNALED(status)) {
		(void)signal(WTERMSIG(status), SIG_DFL);
		(void)raise(WTERMSIG(status));
		return FAIL(failure, NOWHERE, "%s was ended by signal %d", child->argv[0],
			    WTERMSIG(status));
	}
	*child->exit_status = WEXITSTATUS(status);
	failure->message.len = 0;
	return false;
}

static bool run(const struct child *child, const int *files, struct failure *failure)
{
	int streams[] = { child->exit_status && !child->input.ptr ? STDIN_FILENO
								  : files[STDIN_FILENO],
			  files[STDOUT_FILENO],
			  child->exit_status ? STDERR_FILENO : files[STDERR_FILENO] };
	int status = 0;

	if (!file_write(files[STDIN_FILENO], child->input) ||
	    lseek(files[STDIN_FILENO], 0, SEEK_SET))
		return FAIL_ERRNO(failure, file_temp_folder(),
				  "write a temporary file (see TMPDIR)");
	if (!run_through_pipe(child, streams, &status, failure))
		return false;
	if (status && child->exit_status)
		return end_as_it_did(child, status, failure);
	return !status || fail_with_cause(child->argv, status, files[STDERR_FILENO], failure);
}

/* All is kept in files until the child has ended, so a failed render is never half read. */
bool child_run(const struct child *child, int *output, struct failure *failure)
{
	int files[STREAM_COUNT] = { -1, -1, -1 };
	bool ok = true;

	ARRAY_EACH(file, files)
		ok = ok && file_open_temp(file, failure);
	ok = ok && run(child, files, failure);
	if (ok && output) {
		*output = files[STDOUT_FILENO];
		files[STDOUT_FILENO] = -1;
	}
	ARRAY_EACH(file, files)
		if (*file >= 0)
			close(*file);
	return ok;
}
