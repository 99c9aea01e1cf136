#include "base/scratch.h"

#include "base/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "hook2wave-scratch-"
#define TEMPLATE PREFIX "XXXXXX"

static int open_folder(const char *path)
{
	return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

bool scratch_make(struct scratch *folder, struct arena *arena, struct failure *failure)
{
	/* Until it is locked, another run may take it for abandoned, and remove it. */
	for (;;) {
		const char *path =
			mkdtemp((char *)arena_printf(arena, "%s/" TEMPLATE, file_temp_folder()));

		if (!path)
			return FAIL_ERRNO(failure, file_temp_folder(),
					  "create a temporary folder (see TMPDIR)");
		folder->lock = open_folder(path);
		flock(folder->lock, LOCK_EX);
		folder->path = file_real_path(arena, path);
		if (folder->path)
			return true;
		close(folder->lock);
	}
}

void scratch_remove(const struct scratch *folder)
{
	file_remove_tree(folder->path);
	close(folder->lock);
}

void scratch_remove_abandoned(void)
{
	struct arena arena = { 0 };
	folder_entries entries;

	file_list(file_temp_folder(), &arena, &entries);
	VEC_EACH(entry, &entries) {
		bool is_ours = str_starts(str_of(entry->name), PREFIX) &&
			       strlen(entry->name) == strlen(TEMPLATE);
		int fd = is_ours ? open_folder(entry->path) : -1;
		struct stat status;

		if (fd < 0)
			continue;
		if (!fstat(fd, &status) && status.st_uid == geteuid() &&
		    !flock(fd, LOCK_EX | LOCK_NB))
			file_remove_tree(entry->path);
		close(fd);
	}
	arena_free(&arena);
}
