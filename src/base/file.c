#include "base/file.h"

#include "base/system.h"

#include "base/env.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 65536 };

/* A descriptor that another program has left non-blocking is waited for. */
static bool may_retry(int fd, short event)
{
	if (errno == EAGAIN)
		return poll(&(struct pollfd){ fd, event, 0 }, 1, -1) >= 0 || errno == EINTR;
	return errno == EINTR;
}

bool file_write(int fd, struct str data)
{
	while (data.len) {
		ssize_t written = write(fd, data.ptr, data.len);

		if (written < 0 && !may_retry(fd, POLLOUT))
			return false;
		if (written > 0)
			data = str_slice(data, (size_t)written, data.len);
	}
	return true;
}

bool file_read_at(int fd, uint64_t offset, size_t len, struct buf *out)
{
	while (len) {
		ssize_t got = pread(fd, buf_reserve(out, len), len, (off_t)offset);

		if (got < 0 && errno == EINTR)
			continue;
		if (got == 0)
			errno = EIO;
		if (got <= 0)
			return false;
		out->len += (size_t)got;
		offset += (size_t)got;
		len -= (size_t)got;
	}
	return true;
}

ssize_t file_read_some(int fd, struct buf *out)
{
	ssize_t got;

	do
		got = read(fd, buf_reserve(out, READ_SIZE), READ_SIZE);
	while (got < 0 && may_retry(fd, POLLIN));
	if (got > 0)
		out->len += (size_t)got;
	return got;
}

bool file_read_all(int fd, size_t limit, struct buf *out)
{
	ssize_t got;

	do
		got = file_read_some(fd, out);
	while (got > 0 && out->len <= limit);
	return got >= 0;
}

bool file_read_path(const char *path, struct buf *out)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	bool ok = fd >= 0 && file_read_all(fd, SIZE_MAX, out);

	if (fd >= 0)
		close(fd);
	return ok;
}

bool file_create(const char *path, struct str text, struct failure *failure)
{
	unlink(path);

	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	return (fd >= 0 && file_write(fd, text) && !close(fd)) ||
	       FAIL_ERRNO(failure, file_temp_folder(), "write a temporary file");
}

bool file_make_folders(const char *path, mode_t mode)
{
	struct buf copy = { 0 };
	struct stat status;
	bool ok = true;

	buf_printf(&copy, "%s/", path);
	for (char *slash = copy.data; ok && (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		ok = !stat(copy.data, &status) || !mkdir(copy.data, mode) || errno == EEXIST;
	}
	buf_free(&copy);
	return ok;
}

const char *file_temp_folder(void)
{
	return env_or("TMPDIR", "/tmp");
}

/* Where a file must have one. The name is gone before anything is written. */
static int open_and_unlink(const char *folder)
{
	struct buf path = { 0 };

	buf_printf(&path, "%s/hook2wave-XXXXXX", folder);

	int fd = mkstemp(path.data);

	if (fd >= 0) {
		fcntl(fd, F_SETFD, FD_CLOEXEC);
		unlink(path.data);
	}
	buf_free(&path);
	return fd;
}

bool file_open_temp(int *fd, struct failure *failure)
{
	const char *folder = file_temp_folder();

	*fd = system_open_unnamed(AT_FDCWD, folder, false, 0600);
	if (*fd < 0)
		*fd = open_and_unlink(folder);
	return *fd >= 0 || FAIL_ERRNO(failure, folder, "create a temporary file (see TMPDIR)");
}

const char *file_real_path(struct arena *arena, const char *path)
{
	char *resolved = realpath(path, NULL);
	const char *kept = resolved ? arena_text(arena, str_of(resolved)) : NULL;

	free(resolved);
	return kept;
}

const char *file_path_from(struct arena *arena, const char *folder, const char *path)
{
	return folder && *path != '/' ? arena_printf(arena, "%s/%s", folder, path) : path;
}

bool file_is_within(const char *path, const char *folder)
{
	size_t len = strlen(folder);

	return path && !strncmp(path, folder, len) && (!path[len] || path[len] == '/' || len == 1);
}

bool file_leads_within(struct arena *arena, const char *path, const char *folder)
{
	return file_is_within(file_real_path(arena, path), folder);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
	(void)status;
	(void)type;
	(void)place;
	return remove(path);
}

void file_remove_tree(const char *path)
{
	enum { OPEN_FOLDERS = 8 };

	nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool file_exists(const char *path)
{
	return !access(path, F_OK);
}

bool file_is_listed(const char *path)
{
	struct stat status;

	return !lstat(path, &status);
}

bool file_is_folder(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool file_copy(const char *from, const char *to)
{
	int in = open(from, O_RDONLY | O_CLOEXEC),
	    out = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
		       access(from, X_OK) ? 0600 : 0700);
	struct buf piece = { 0 };
	ssize_t len = in >= 0 && out >= 0 ? 1 : -1;

	for (; len > 0; piece.len = 0) {
		len = file_read_some(in, &piece);
		if (!file_write(out, buf_str(&piece)))
			len = -1;
	}
	buf_free(&piece);
	if (in >= 0)
		close(in);
	return out >= 0 && !close(out) && !len;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_own_entry(const struct dirent *entry)
{
	return !same_text(entry->d_name, ".") && !same_text(entry->d_name, "..");
}

bool file_list(const char *path, struct arena *arena, folder_entries *entries)
{
	struct dirent **found = NULL;
	int count = scandir(path, &found, is_own_entry, by_name);
	size_t len = count > 0 ? (size_t)count : 0;
	struct folder_entry *all = arena_alloc(arena, len * sizeof(*all));

	*entries = (folder_entries){ all, len };
	for (int i = 0; i < count; i++) {
		const char *whole =
			arena_printf(arena, "%s%s%s", path, str_ends(str_of(path), "/") ? "" : "/",
				     found[i]->d_name);
		struct stat status = { .st_mode = 0 };

		lstat(whole, &status);
		all[i] = (struct folder_entry){ strrchr(whole, '/') + 1, whole,
						S_ISREG(status.st_mode), S_ISDIR(status.st_mode) };
		free(found[i]);
	}
	free((void *)found);
	return count >= 0;
}

bool file_lock(const char *path, int *fd, struct failure *failure)
{
	struct stat named, held;

	*fd = -1;
	if (stat(path, &named) || !S_ISREG(named.st_mode))
		return true;
	*fd = open(path, O_RDONLY | O_CLOEXEC);
	if (*fd < 0)
		return FAIL_ERRNO(failure, path, "read");

	/* The holder replaces the file, so the lock must be on the one that has the name now. */
	bool is_taken = flock(*fd, LOCK_EX | LOCK_NB) ? errno == EWOULDBLOCK
						      : !fstat(*fd, &held) && !stat(path, &named) &&
								held.st_ino != named.st_ino;

	return !is_taken || FAIL(failure, (struct position){ path, 0, 0 },
				 "another run is editing this file; try again once it has ended");
}
