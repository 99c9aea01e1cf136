#include "render/repository.h"

#include "base/file.h"
#include "base/mem.h"
#include "base/table.h"

const char *repository_around(struct arena *arena, const char *folder)
{
	for (struct str root = str_of(folder); root.len;) {
		if (file_is_listed(arena_printf(arena, "%.*s/.git", STR_ARG(root))))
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

	*resolved = file_real_path(
		arena,
		arena_printf(arena, "%s/%s", *inside == '/' ? root : repository->folder, inside));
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
	struct arena *arena = search->repository->arena;
	const char *root = search->repository->root;
	const char *resolved =
		file_real_path(arena, file_path_from(arena, search->repository->folder, path));

	if (!file_is_within(resolved, root))
		return FAIL(failure, NOWHERE,
			    "the chart's \"%s\" leads nowhere, or outside the repository",
			    file_is_within(path, root) && path[strlen(root)]
				    ? path + strlen(root) + 1
				    : path);

	if (table_add(&search->seen, text_key(str_of(resolved))) && file_is_folder(resolved))
		VEC_PUSH(&search->folders, resolved);
	return true;
}

static bool list_folder(struct search *search, const char *path, struct failure *failure)
{
	folder_entries entries;

	if (!file_list(path, search->repository->arena, &entries))
		return FAIL_ERRNO(failure, path, "list");
	VEC_EACH(entry, &entries)
		if (!entry->is_file && !visit(search, entry->path, failure))
			return false;
	return true;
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
