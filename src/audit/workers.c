#include "audit/workers.h"

#include "base/file.h"
#include "base/mem.h"
#include "base/system.h"
#include "render/child.h"

#include <sys/wait.h>
#include <unistd.h>

struct worker {
	pid_t pid; /* 0 if the place is free */
	size_t index;
	int result;
	struct buf folder;
};

static _Noreturn void work(const struct workers *workers, struct worker *worker, pid_t parent)
{
	sigset_t none;

	setpgid(0, 0);
	system_end_with(parent);
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	(void)signal(SIGALRM, SIG_DFL);
	alarm(workers->seconds);
	_exit(setenv("TMPDIR", buf_text(&worker->folder), true) ||
	      !workers->work(workers->context, worker->index, worker->result));
}

static bool start(const struct workers *workers, struct worker *worker, size_t index,
		  struct failure *failure)
{
	pid_t parent = getpid();

	worker->index = index;
	worker->folder.len = 0;
	buf_printf(&worker->folder, "%s/job-%zu", workers->temp_folder, index);
	if (!file_make_folders(buf_text(&worker->folder), 0700))
		return FAIL_ERRNO(failure, file_temp_folder(),
				  "create a temporary folder (see TMPDIR)");
	if (!file_open_temp(&worker->result, failure))
		return false;

	pid_t pid = fork();

	if (!pid)
		work(workers, worker, parent);
	if (pid < 0) {
		close(worker->result);
		return FAIL_ERRNO(failure, NULL, "start a process");
	}
	/* Both do this, since either may run first. */
	setpgid(pid, pid);
	worker->pid = pid;
	return true;
}

/* Its group is killed before it is reaped, while the number is still its own. */
static int end(struct worker *worker)
{
	int status = 0;

	kill(-worker->pid, SIGKILL);
	waitpid(worker->pid, &status, 0);
	worker->pid = 0;
	file_remove_tree(buf_text(&worker->folder));
	return status;
}

static bool has_ended(const struct worker *worker)
{
	siginfo_t info = { .si_pid = 0 };

	return worker->pid &&
	       !waitid(P_PID, (id_t)worker->pid, &info, WEXITED | WNOHANG | WNOWAIT) && info.si_pid;
}

static bool finish(const struct workers *workers, struct worker *worker, struct failure *failure)
{
	int status = end(worker);
	bool ok = workers->done(workers->context, worker->index, worker->result, status, failure);

	close(worker->result);
	return ok;
}

bool workers_run(const struct workers *workers, struct failure *failure)
{
	struct worker *places = mem_alloc(workers->at_once, sizeof(*places)),
		      *last = places + workers->at_once - 1;
	size_t running = 0, index;
	bool ok = true;

	do {
		for (struct worker *worker = places; ok && worker <= last; worker++) {
			if (has_ended(worker)) {
				ok = finish(workers, worker, failure);
				running--;
			}
		}
		for (struct worker *worker = places; ok && worker <= last; worker++) {
			if (!worker->pid && workers->next(workers->context, !running, &index)) {
				ok = start(workers, worker, index, failure);
				running++;
			}
		}
		if (ok && running && !child_await_any())
			ok = FAIL(failure, NOWHERE, "interrupted");
	} while (ok && running);
	for (struct worker *worker = places; worker <= last; worker++) {
		if (worker->pid) {
			end(worker);
			close(worker->result);
		}
		buf_free(&worker->folder);
	}
	free(places);
	return ok;
}
