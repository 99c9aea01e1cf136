#include "render/values_files.h"

#include "base/file.h"
#include "base/table.h"

#include <fnmatch.h>
#include <sys/stat.h>

struct expansion {
	const struct repository *repository;
	struct table named; /* by real path */
	text_list found;
};

static bool is_glob(struct str pattern)
{
	return str_find(pattern, 0, '*') < pattern.len || str_find(pattern, 0, '?') < pattern.len ||
	       str_find(pattern, 0, '[') < pattern.len;
}

/* NULL unless it exists inside the repository, so that nothing outside is ever listed. */
static const char *resolve(const struct repository *repository, const char *path)
{
	struct failure unused = { 0 };
	const char *resolved;
	bool ok = repository_resolve(repository, str_of(path).len ? path : ".", "", &resolved,
				     &unused);

	buf_free(&unused.message);
	return ok ? resolved : NULL;
}

static void expand(struct expansion *e, const char *folder, struct str rest);

/* `**` stands for any number of folders, but follows no link. */
static void expand_entries(struct expansion *e, const char *folder, const char *part,
			   struct str whole, struct str rest)
{
	const char *resolved = resolve(e->repository, folder);
	folder_entries entries = { 0 };

	if (resolved)
		file_list(resolved, e->repository->arena, &entries);
	VEC_EACH(entry, &entries) {
		const char *path = arena_printf(e->repository->arena, "%s%s/", folder, entry->name);

		if (same_text(part, "**") && entry->is_folder)
			expand(e, path, whole);
		else if (!(same_text(part, "**") && rest.ptr) && !fnmatch(part, entry->name, 0))
			expand(e, path, rest);
	}
}

/* `folder` is empty, or ends in a slash. */
static void expand(struct expansion *e, const char *folder, struct str rest)
{
	struct arena *arena = e->repository->arena;
	struct str whole = rest, part;
	struct stat status;

	if (!str_split(&rest, '/', &part)) {
		const char *path = arena_text(arena, (struct str){ folder, strlen(folder) - 1 }),
			   *resolved = resolve(e->repository, path);

		if (resolved && !stat(resolved, &status) && S_ISREG(status.st_mode))
			VEC_PUSH(&e->found, path);
		return;
	}
	if (str_is(part, "**") && rest.ptr)
		expand(e, folder, rest);
	if (is_glob(part))
		expand_entries(e, folder, arena_text(arena, part), whole, rest);
	else
		expand(e, arena_printf(arena, "%s%.*s/", folder, STR_ARG(part)), rest);
}

static bool is_new(struct expansion *e, const char *path)
{
	return table_add(&e->named, text_key(str_of(resolve(e->repository, path))));
}

bool values_files_expand(const struct repository *repository, const text_list *patterns,
			 bool ignores_missing, text_list *paths, struct failure *failure)
{
	struct expansion e = { .repository = repository };
	bool ok = true;

	VEC_EACH(pattern, patterns)
		if (!is_glob(str_of(*pattern)))
			is_new(&e, *pattern);
	VEC_EACH(pattern, patterns) {
		if (!is_glob(str_of(*pattern))) {
			if (!ignores_missing || str_contains_nocase(str_of(*pattern), "://") ||
			    resolve(repository, *pattern))
				VEC_PUSH(paths, *pattern);
			continue;
		}
		e.found.len = 0;
		expand(&e, "", str_of(*pattern));
		texts_sort(&e.found);
		VEC_EACH(path, &e.found)
			if (is_new(&e, *path))
				VEC_PUSH(paths, *path);
		ok = ok &&
		     (e.found.len || ignores_missing ||
		      FAIL(failure, NOWHERE,
			   "values file \"%s\" matches nothing inside the repository", *pattern));
	}
	free(e.found.items);
	table_free(&e.named);
	return ok;
}
