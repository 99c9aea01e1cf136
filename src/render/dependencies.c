#include "render/dependencies.h"

#include "base/file.h"
#include "release/inputs.h"
#include "render/helm.h"
#include "yaml/scalar.h"

struct search {
	const struct repository *repository;
	text_list remote;
};

bool dependencies_are_missing(const struct failure *failure)
{
	return str_contains_nocase(buf_str(&failure->message), "but missing in charts");
}

static bool add_source(struct search *search, const char *source, struct failure *failure)
{
	if (str_starts(str_of(source), "file://"))
		return repository_check_folder(search->repository, source + strlen("file://"),
					       failure);
	VEC_EACH(known, &search->remote)
		if (same_text(*known, source))
			return true;
	if (str_starts(str_of(source), "https://") || str_starts(str_of(source), "http://"))
		VEC_PUSH(&search->remote, source);
	return true;
}

/* Helm reads these keys without regard to case, so every spelling is checked. */
static bool add_sources(void *context, struct yaml node, struct failure *failure)
{
	struct search *search = context;

	for (struct yaml child = yaml_first(node); child.doc; child = yaml_next(child))
		if (!add_sources(search, child, failure))
			return false;
	YAML_EACH_KEY(key, node) {
		const char *text =
			arena_text(search->repository->arena, yaml_text(yaml_value_of(key)));

		if ((str_is_nocase(yaml_text(key), "repository") ||
		     str_starts(str_of(text), "file://")) &&
		    !add_source(search, text, failure))
			return false;
	}
	return true;
}

/* Helm refuses a locked dependency whose repository it does not know, and apps share no list. */
static bool build_with_own_list(const struct search *search, struct failure *failure)
{
	struct arena *arena = search->repository->arena;
	struct temp_folder temp;

	if (!temp_folder_open(&temp, arena, failure))
		return false;

	const char *list =
		arena_printf(arena, "--repository-config=%s/repositories.yaml", temp.path);
	const char *cache = arena_printf(arena, "--repository-cache=%s", temp.path);
	const char *build[] = { "helm", "dependency", "build", list, cache, NULL };
	bool ok = true;

	VEC_EACH(url, &search->remote) {
		const char *name =
			arena_printf(arena, "dependency-%td", url - search->remote.items);
		const char *add[] = { "helm", "repo", "add", list, cache, "--", name, *url, NULL };

		ok = ok && helm_run((struct child){ .argv = add }, NULL, failure);
	}
	ok = ok &&
	     helm_run((struct child){ build, .folder = search->repository->folder }, NULL, failure);
	temp_folder_close(&temp);
	return ok;
}

bool dependencies_build(const struct repository *repository, struct failure *failure)
{
	static const char *const files[] = { "Chart.yaml", "Chart.lock", "requirements.yaml",
					     "requirements.lock" };
	static const char *const build[] = { "helm", "dependency", "build", NULL };
	struct search search = { .repository = repository };
	bool ok = true;

	ARRAY_EACH(name, files) {
		const char *path = file_path_from(repository->arena, repository->folder, *name);

		if (ok && file_exists(path))
			ok = inputs_visit(path, *name, (struct visitor){ add_sources, &search },
					  failure);
	}
	/* The admin's own list may hold credentials, so it is used if there is one. */
	if (ok && search.remote.len && !getenv("HELM_REPOSITORY_CONFIG"))
		ok = build_with_own_list(&search, failure);
	else if (ok)
		ok = helm_run((struct child){ build, .folder = repository->folder }, NULL, failure);
	free(search.remote.items);
	return ok;
}
