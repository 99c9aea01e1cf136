#include "output/atomic.h"

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void hold_signals(struct atomic_file *file)
{
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	file->is_named = true;
	unlinkat(file->folder, file->temp_name, 0);
}

bool atomic_open(struct atomic_file *file, int folder, const char *name)
{
	struct stat old;
	bool replaces = !fstatat(folder, name, &old, AT_SYMLINK_NOFOLLOW) && S_ISREG(old.st_mode);
	mode_t mode = replaces ? old.st_mode & 0777 : 0666;

	*file = (struct atomic_file){ .fd = -1, .folder = folder, .name = name };
	(void)snprintf(file->temp_name, sizeof(file->temp_name), ATOMIC_TEMP_PREFIX "%ld",
		       (long)getpid());
	sigprocmask(SIG_BLOCK, NULL, &file->signals_before);
	file->fd = system_open_unnamed(folder, ".", true, mode);
	if (file->fd < 0) {
		hold_signals(file);
		file->fd = openat(folder, file->temp_name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC,
				  mode);
	}
	/* The umask must not narrow what the old file allowed. */
	if (file->fd >= 0 && (!replaces || !fchmod(file->fd, mode)))
		return true;
	return atomic_finish(file, false);
}

static bool give_temp_name(struct atomic_file *file)
{
	hold_signals(file);
	return system_give_name(file->fd, file->folder, file->temp_name);
}

bool atomic_finish(struct atomic_file *file, bool keep)
{
	keep = keep && (file->is_named || give_temp_name(file));

	int cause = errno;

	/* Some file systems report a full disk only now. */
	if (file->fd >= 0 && close(file->fd) && keep) {
		keep = false;
		cause = errno;
	}
	if (keep && renameat(file->folder, file->temp_name, file->folder, file->name)) {
		keep = false;
		cause = errno;
	}
	if (!keep && file->is_named)
		unlinkat(file->folder, file->temp_name, 0);
	sigprocmask(SIG_SETMASK, &file->signals_before, NULL);
	errno = cause;
	return keep;
}
