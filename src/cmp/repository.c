#include "cmp/repository.h"

#include "base/env.h"
#include "base/file.h"
#include "base/mem.h"
#include "base/table.h"

#include <dirent.h>
#include <sys/stat.h>

/* Outside a sidecar: the folder above the app's path, or else the app's own. */
static struct str guess_root(struct str app)
{
	struct str path = str_of(getenv("ARGOCD_APP_SOURCE_PATH"));

	while (str_starts(path, "./"))
		path = str_slice(path, 2, path.len);
	while (str_ends(path, "/"))
		path.len--;
	if (path.len && path.len + 1 < app.len && app.ptr[app.len - path.len - 1] == '/' &&
	    str_equal(str_slice(app, app.len - path.len, app.len), path))
		app.len -= path.len + 1;
	return app;
}

bool repository_find(struct repository *repository, struct arena *arena, struct failure *failure)
{
	const char *work = env_or("ARGOCD_CMP_WORKDIR", file_temp_folder());
	const char *copies = file_real_path(arena, arena_printf(arena, "%s/_cmp_server", work));
	const char *app = file_real_path(arena, ".");

	if (!app)
		return FAIL_ERRNO(failure, NULL, "resolve the current folder");

	struct str root = str_of(app);

	if (copies && file_is_within(app, copies))
		root.len = str_find(root, strlen(copies) + 1, '/');
	else
		root = guess_root(root);
	*repository = (struct repository){ arena_text(arena, root), .arena = arena };
	return true;
}

const char *repository_around(struct arena *arena, const char *folder)
{
	struct stat status;

	for (struct str root = str_of(folder); root.len;) {
		if (!lstat(arena_printf(arena, "%.*s/.git", STR_ARG(root)), &status))
			return arena_text(arena, root);
		while (root.len && root.ptr[--root.len] != '/')
			;
	}
	return folder;
}

const struct lent_repository *repository_lent(const struct repository *repository, const char *path)
{
	struct str rest = str_of(path), first;

	if (!str_starts(rest, "$") || !str_split(&rest, '/', &first) || !rest.ptr)
		return NULL;
	for (const struct lent_repository *lent = repository->others; lent; lent = lent->next)
		if (str_is(str_slice(first, 1, first.len), lent->name))
			return lent;
	return NULL;
}

bool repository_resolve(const struct repository *repository, const char *path, const char *what,
			const char **resolved, struct failure *failure)
{
	struct arena *arena = repository->arena;
	const struct lent_repository *lent = repository_lent(repository, path);
	const char *root = lent ? lent->root : repository->root,
		   *inside = lent ? strchr(path, '/') : path;

	*resolved = file_real_path(arena, *inside == '/' ? arena_printf(arena, "%s%s", root, inside)
							 : path);
	/* One message for both, so that it does not tell which files the sidecar has. */
	return file_is_within(*resolved, root) ||
	       FAIL(failure, NOWHERE, "%s \"%s\" does not exist, or is outside the repository",
		    what, path);
}

struct search {
	const struct repository *repository;
	text_list folders; /* still to be listed */
	struct table seen;
};

static bool visit(struct search *search, const char *path, struct failure *failure)
{
	const char *resolved = file_real_path(search->repository->arena, path);
	const char *root = search->repository->root;
	struct stat status;

	if (!file_is_within(resolved, root))
		return FAIL(failure, NOWHERE,
			    "the chart's \"%s\" leads nowhere, or outside the repository",
			    file_is_within(path, root) && path[strlen(root)]
				    ? path + strlen(root) + 1
				    : path);

	if (table_add(&search->seen, text_key(str_of(resolved))) && !stat(resolved, &status) &&
	    S_ISDIR(status.st_mode))
		VEC_PUSH(&search->folders, resolved);
	return true;
}

static bool list_folder(struct search *search, const char *path, struct failure *failure)
{
	DIR *listing = opendir(path);
	bool ok = true;

	if (!listing)
		return FAIL_ERRNO(failure, path, "list");
	for (const struct dirent *entry; ok && (entry = readdir(listing));)
		if (entry->d_type != DT_REG && !same_text(entry->d_name, ".") &&
		    !same_text(entry->d_name, ".."))
			ok = visit(search,
				   arena_printf(search->repository->arena, "%s/%s", path,
						entry->d_name),
				   failure);
	closedir(listing);
	return ok;
}

bool repository_check_folder(const struct repository *repository, const char *path,
			     struct failure *failure)
{
	struct search search = { .repository = repository };
	bool ok = visit(&search, path, failure);

	while (ok && search.folders.len)
		ok = list_folder(&search, search.folders.items[--search.folders.len], failure);
	free(search.folders.items);
	table_free(&search.seen);
	return ok;
}
