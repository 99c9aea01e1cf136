#include "cli/invocation.h"

#include "yaml/doc.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* Or else the next file opened would take a closed stream's place. Using these still fails. */
static void occupy_closed_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) != fd)
			_exit(STATUS_FAILED);
}

static void on_fault(int signal_number)
{
	if (yaml_crashed_for_memory())
		mem_exhausted();
	(void)raise(signal_number);
}

void invocation_set_up_process(void)
{
	struct sigaction once = { .sa_handler = on_fault, .sa_flags = (int)SA_RESETHAND };

	occupy_closed_streams();
	sigaction(SIGSEGV, &once, NULL);
	/* So that a closed pipe or a size limit is a failed write with a message. */
	(void)signal(SIGPIPE, SIG_IGN);
	(void)signal(SIGXFSZ, SIG_IGN);
}
