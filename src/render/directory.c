#include "render/directory.h"

#include "base/file.h"
#include "release/inputs.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

bool directory_glob_fits(struct str glob, const char *path, struct arena *arena)
{
	size_t open = str_find(glob, 0, '{'), close = str_find(glob, open, '}');

	if (close == glob.len)
		return !fnmatch(arena_text(arena, glob), path, 0);
	for (struct str rest = str_slice(glob, open + 1, close), choice;
	     str_split(&rest, ',', &choice);) {
		const char *one = arena_printf(arena, "%.*s%.*s%.*s",
					       STR_ARG(str_slice(glob, 0, open)), STR_ARG(choice),
					       STR_ARG(str_slice(glob, close + 1, glob.len)));

		if (directory_glob_fits(str_of(one), path, arena))
			return true;
	}
	return false;
}

static bool is_picked(struct directory_settings settings, const char *path, struct arena *arena)
{
	if (strchr(path, '/') && !settings.recurses)
		return false;
	return (!settings.include.len || directory_glob_fits(settings.include, path, arena)) &&
	       !(settings.exclude.len && directory_glob_fits(settings.exclude, path, arena));
}

/* A file that cannot be read is reported when it is read as a manifest. */
static bool opts_out(const char *path)
{
	struct buf text = { 0 };
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	bool is_marked = fd >= 0 && file_read_all(fd, SIZE_MAX, &text) &&
			 str_contains(buf_str(&text), "+argocd:skip-file-rendering");

	if (fd >= 0)
		close(fd);
	buf_free(&text);
	return is_marked;
}

bool directory_list(struct request *request, struct directory_settings settings,
		    struct failure *failure)
{
	const struct repository *repository = &request->repository;
	text_list all = { 0 }, picked = { 0 };
	bool ok =
		repository_check_folder(repository, ".", failure) &&
		inputs_list(repository->folder, AS_ARGO_CD_DOES, repository->arena, &all, failure);

	VEC_EACH(file, &all) {
		if (!ok ||
		    !is_picked(settings, *file + strlen(repository->folder) + 1,
			       repository->arena) ||
		    opts_out(*file))
			continue;
		ok = !str_ends(str_of(*file), ".jsonnet") ||
		     SKIP(failure, "it has Jsonnet; pass what \"argocd app manifests\" "
				   "prints to \"hook2wave check --as-is\"");
		VEC_PUSH(&picked, *file);
	}
	ARENA_TAKE_VEC(repository->arena, &request->files, &picked);
	request->second_files = request->files;
	request->has_second_files = true;
	free(all.items);
	return ok;
}
