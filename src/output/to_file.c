#include "output/to_file.h"

#include "base/file.h"
#include "base/system.h"
#include "output/atomic.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool write_content(struct writer *writer, struct file_content content,
			  struct failure *failure)
{
	if (content.release)
		return writer_write(writer, content.release, failure);
	return file_write(writer->fd, content.text) || FAIL_ERRNO(failure, writer->name, "write");
}

/* A device, a pipe or an open descriptor, such as /dev/stdout, must not be replaced by a file. */
static bool write_through(struct writer *writer, struct file_content content,
			  struct failure *failure)
{
	writer->fd = open(writer->name, O_WRONLY | O_APPEND | O_CLOEXEC);
	if (writer->fd < 0)
		return FAIL_ERRNO(failure, writer->name, "write");

	bool ok = write_content(writer, content, failure);

	close(writer->fd);
	return ok;
}

static bool replace(struct writer *writer, int folder, const char *name,
		    struct file_content content, struct failure *failure)
{
	struct atomic_file file;

	if (folder < 0 || !atomic_open(&file, folder, name))
		return FAIL_ERRNO(failure, writer->name, "write");
	writer->fd = file.fd;
	if (!write_content(writer, content, failure))
		return atomic_finish(&file, false);
	return atomic_finish(&file, !fsync(file.fd)) || FAIL_ERRNO(failure, writer->name, "write");
}

/* Where a chain of symbolic links ends, which need not exist yet. NULL at an open descriptor. */
static const char *follow_links(const char *path, struct arena *arena)
{
	char target[PATH_MAX];
	ssize_t len;

	for (int links = 0;
	     links < MOST_LINKS && (len = readlink(path, target, sizeof(target))) > 0; links++) {
		const char *slash = strrchr(path, '/'),
			   *folder = arena_printf(arena, "%.*s",
						  slash ? (int)(slash - path + 1) : 0, path);

		if (system_holds_descriptors(file_real_path(arena, folder)))
			return NULL;
		path = arena_printf(arena, "%s%.*s", *target == '/' ? "" : folder, (int)len,
				    target);
	}
	return path;
}

static bool replace_at(struct writer *writer, const char *path, struct arena *arena,
		       struct file_content content, struct failure *failure)
{
	const char *slash = strrchr(path, '/');
	int folder = open(
		slash ? arena_text(arena, (struct str){ path, (size_t)(slash - path) + 1 }) : ".",
		O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	bool ok = replace(writer, folder, slash ? slash + 1 : path, content, failure);

	if (folder >= 0)
		close(folder);
	return ok;
}

bool output_to_file(const char *path, struct file_content content, struct failure *failure)
{
	struct writer writer = { STDOUT_FILENO, .name = path ? path : "<stdout>" };
	struct arena arena = { 0 };
	const char *target = path ? follow_links(path, &arena) : NULL;
	struct stat existing;
	bool ok;

	if (!path)
		ok = write_content(&writer, content, failure);
	else if (!target || (!lstat(target, &existing) && !S_ISREG(existing.st_mode)))
		ok = write_through(&writer, content, failure);
	else
		ok = replace_at(&writer, target, &arena, content, failure);
	writer_free(&writer);
	arena_free(&arena);
	return ok;
}
