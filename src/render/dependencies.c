#include "render/dependencies.h"

#include "base/file.h"
#include "release/inputs.h"
#include "render/helm.h"
#include "render/remote_chart.h"
#include "yaml/scalar.h"

struct search {
	const struct repository *repository;
	text_list remote; /* URLs, and names that the user has given to repositories */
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
	if (is_http_url(source) || *source == '@' || str_starts(str_of(source), "alias:"))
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

/*
 * Helm refuses a locked dependency whose repository it does not know, and updates all that it does
 * know. So the list has just those that are needed, with the user's credentials for them.
 */
static bool build_with_own_list(const struct search *search, const struct value *added,
				const char *folder, struct failure *failure)
{
	struct arena *arena = search->repository->arena;
	struct value *needed = value_new(VALUE_LIST, arena);
	struct temp_folder temp;

	if (!temp_folder_open(&temp, arena, failure))
		return false;

	const char *path = file_path_from(arena, temp.path, "repositories.yaml");
	const char *list = arena_printf(arena, "--repository-config=%s", path);
	const char *cache = arena_printf(arena, "--repository-cache=%s", temp.path);
	const char *build[] = { "helm", "dependency", "build", list, cache, NULL };

	VEC_EACH(source, &search->remote) {
		const struct value *entry = added_repository(added, *source, arena);

		if (entry)
			value_add(needed, NULL, entry, arena);
	}

	bool ok = file_create(
		path, str_of(arena_printf(arena, "repositories: %s", value_json(needed, arena))),
		failure);

	VEC_EACH(url, &search->remote) {
		const char *name =
			arena_printf(arena, "dependency-%td", url - search->remote.items);
		const char *add[] = { "helm", "repo", "add", list, cache, "--", name, *url, NULL };

		if (ok && is_http_url(*url) && !added_repository(added, *url, arena))
			ok = helm_run((struct child){ .argv = add }, NULL, failure);
	}
	ok = ok && helm_run((struct child){ build, .folder = folder }, NULL, failure);
	temp_folder_close(&temp);
	return ok;
}

bool dependencies_build(const struct request *request, const char *folder, struct failure *failure)
{
	static const char *const files[] = { "Chart.yaml", "Chart.lock", "requirements.yaml",
					     "requirements.lock" };
	static const char *const build[] = { "helm", "dependency", "build", NULL };
	const struct repository *repository = &request->repository;
	struct search search = { .repository = repository };
	bool ok = true;

	ARRAY_EACH(name, files) {
		const char *path = file_path_from(repository->arena, repository->folder, *name);

		if (ok && file_exists(path))
			ok = inputs_visit(path, *name, (struct visitor){ add_sources, &search },
					  failure);
	}
	/* In the plugin's sidecar, the admin's own list is used as it is. */
	if (ok && search.remote.len && (request->workspace || !getenv("HELM_REPOSITORY_CONFIG")))
		ok = build_with_own_list(
			&search, request->workspace ? added_repositories(repository->arena) : NULL,
			folder, failure);
	else if (ok)
		ok = helm_run((struct child){ build, .folder = folder }, NULL, failure);
	free(search.remote.items);
	return ok;
}
