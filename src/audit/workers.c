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
};

static _Noreturn void work(const struct workers *workers, const struct worker *worker, pid_t parent)
{
	sigset_t none;

	setpgid(0, 0);
	system_end_with(parent);
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	(void)signal(SIGALRM, SIG_DFL);
	alarm(workers->seconds);
	_exit(setenv("TMPDIR", workers->temp_folder, true) ||
	      !workers->work(workers->context, worker->index, worker->result));
}

static bool start(const struct workers *workers, struct worker *worker, size_t index,
		  struct failure *failure)
{
	pid_t parent = getpid();

	worker->index = index;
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
	return status;
}

static bool has_ended(const struct worker *worker)
{
	siginfo_t info = { .si_pid = 0 };

	return worker->pid &&
	       !waitid(P_PID, (id_t)worker->pid, &info, WEXITED | WNOHANG | WNOWAIT) && info.si_pid;
}

bool workers_run(const struct workers *workers, struct failure *failure)
{
	struct worker *places = mem_alloc(workers->at_once, sizeof(*places));
	size_t started = 0, finished = 0;
	bool ok = true;

	while (ok && finished < *workers->count) {
		for (struct worker *worker = places; ok && worker < places + workers->at_once;
		     worker++) {
			if (has_ended(worker)) {
				int status = end(worker);

				lseek(worker->result, 0, SEEK_SET);
				ok = workers->done(workers->context, worker->index, worker->result,
						   status, failure);
				close(worker->result);
				finished++;
			}
			if (ok && !worker->pid && started < *workers->count)
				ok = start(workers, worker, started++, failure);
		}
		if (ok && finished < *workers->count && !child_await_any())
			ok = FAIL(failure, NOWHERE, "interrupted");
	}
	for (struct worker *worker = places; worker < places + workers->at_once; worker++) {
		if (worker->pid) {
			end(worker);
			close(worker->result);
		}
	}
	free(places);
	return ok;
}
