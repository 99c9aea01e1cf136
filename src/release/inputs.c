#include "release/inputs.h"

#include <dirent.h>
#include <sys/stat.h>

static int is_visible(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

static bool list_folder(const char *folder, struct arena *arena, text_list *files,
			struct failure *failure);

static bool add_entry(const char *folder, struct str name, struct arena *arena, text_list *files,
		      struct failure *failure)
{
	const char *path = arena_printf(arena, "%s%s%.*s", folder,
					str_ends(str_of(folder), "/") ? "" : "/", STR_ARG(name));
	struct stat status;

	if (str_is(name, "Chart.yaml"))
		return FAIL(failure, (struct position){ path, 0, 0 },
			    "this is a chart; render it first, with \"helm template\"");
	if (!lstat(path, &status) && S_ISDIR(status.st_mode))
		return list_folder(path, arena, files, failure);
	if ((str_ends(name, ".yaml") || str_ends(name, ".yml") || str_ends(name, ".json")) &&
	    !str_starts(name, "kustomization."))
		VEC_PUSH(files, path);
	return true;
}

static bool list_folder(const char *folder, struct arena *arena, text_list *files,
			struct failure *failure)
{
	struct dirent **entries;
	int count = scandir(folder, &entries, is_visible, by_name);
	bool ok = true;

	if (count < 0)
		return FAIL_ERRNO(failure, folder, "list");
	for (int i = 0; i < count; i++) {
		ok = ok && add_entry(folder, str_of(entries[i]->d_name), arena, files, failure);
		free(entries[i]);
	}
	free((void *)entries);
	return ok;
}

bool inputs_list(const char *path, struct arena *arena, text_list *files, struct failure *failure)
{
	struct stat status;

	if (!same_text(path, "-") && !stat(path, &status) && S_ISDIR(status.st_mode))
		return list_folder(path, arena, files, failure);
	VEC_PUSH(files, path);
	return true;
}
