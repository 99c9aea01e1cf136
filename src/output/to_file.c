#include "output/to_file.h"

#include "base/file.h"
#include "base/system.h"
#include "output/atomic.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* A device, a pipe or an open descriptor, such as /dev/stdout, must not be replaced by a file. */
static bool write_through(struct writer *writer, const struct release *release,
			  struct failure *failure)
{
	writer->fd = open(writer->name, O_WRONLY | O_APPEND | O_CLOEXEC);
	if (writer->fd < 0)
		return FAIL_ERRNO(failure, writer->name, "write");

	bool ok = writer_write(writer, release, failure);

	close(writer->fd);
	return ok;
}

static bool replace(struct writer *writer, int folder, const char *name,
		    const struct release *release, struct failure *failure)
{
	struct atomic_file file;

	if (folder < 0 || !atomic_open(&file, folder, name))
		return FAIL_ERRNO(failure, writer->name, "write");
	writer->fd = file.fd;
	if (!writer_write(writer, release, failure))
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
		       const struct release *release, struct failure *failure)
{
	const char *slash = strrchr(path, '/');
	int folder = open(
		slash ? arena_text(arena, (struct str){ path, (size_t)(slash - path) + 1 }) : ".",
		O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	bool ok = replace(writer, folder, slash ? slash + 1 : path, release, failure);

	if (folder >= 0)
		close(folder);
	return ok;
}

bool output_to_file(struct writer *writer, const struct release *release, struct failure *failure)
{
	struct arena arena = { 0 };
	const char *path = follow_links(writer->name, &arena);
	struct stat existing;
	bool ok = !path || (!lstat(path, &existing) && !S_ISREG(existing.st_mode))
			  ? write_through(writer, release, failure)
			  : replace_at(writer, path, &arena, release, failure);

	arena_free(&arena);
	return ok;
}
