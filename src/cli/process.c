#include "cli/invocation.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

enum { NULL_PAGE = 4096 };

/* Or else the next file opened would take a closed stream's place. Using these still fails. */
static void occupy_closed_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) != fd)
			_exit(STATUS_FAILED);
}

/* libfyaml 0.7 uses one allocation unchecked. Any other fault recurs on return, and is a crash. */
static void on_fault(int signal_number, siginfo_t *fault, void *context)
{
	(void)signal_number;
	(void)context;
	if (errno == ENOMEM && fault->si_code == SEGV_MAPERR &&
	    (uintptr_t)fault->si_addr < NULL_PAGE)
		mem_exhausted();
}

void invocation_set_up_process(void)
{
	struct sigaction once = { .sa_sigaction = on_fault,
				  .sa_flags = (int)(SA_RESETHAND | SA_SIGINFO) };

	occupy_closed_streams();
	sigaction(SIGSEGV, &once, NULL);
	/* So that a closed pipe or a size limit is a failed write with a message. */
	(void)signal(SIGPIPE, SIG_IGN);
	(void)signal(SIGXFSZ, SIG_IGN);
}
