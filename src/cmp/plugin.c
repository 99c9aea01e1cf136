#include "cmp/plugin.h"

#include "base/env.h"
#include "base/file.h"
#include "cmp/parameters.h"
#include "render/arguments.h"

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

static bool find_repository(struct repository *repository, struct arena *arena,
			    struct failure *failure)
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
	*repository = (struct repository){ arena_text(arena, root), app, .arena = arena };
	return true;
}

static bool find_config(struct request *request, struct failure *failure)
{
	const struct repository *repository = &request->repository;
	const char *path = request->opt_in.config ? request->opt_in.config : CONFIG_FILE_NAME;

	if (!request->opt_in.config &&
	    !file_is_listed(file_path_from(repository->arena, repository->folder, path)))
		return true;
	if (!arguments_substitute_path(request, &path, "config", failure) ||
	    !repository_resolve(repository, path, "config", &request->opt_in.config, failure))
		return false;
	/* Messages should name it as its author did, not by the copy's random folder. */
	if (*path != '/')
		request->opt_in.config = path;
	return true;
}

bool plugin_read(struct request *request, const char *json, struct failure *failure)
{
	return parameters_decode(str_of(json), request, failure) &&
	       arguments_for_template(request, failure) && find_config(request, failure) &&
	       repository_check_folder(&request->repository, ".", failure);
}

bool plugin_read_call(struct request *request, struct arena *arena, struct failure *failure)
{
	return find_repository(&request->repository, arena, failure) &&
	       plugin_read(request, getenv("ARGOCD_APP_PARAMETERS"), failure);
}
