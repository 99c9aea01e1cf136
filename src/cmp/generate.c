#include "cmp/generate.h"

#include "base/env.h"
#include "cmp/arguments.h"
#include "cmp/dependencies.h"
#include "cmp/helm.h"

#include <sys/stat.h>

static bool find_config(const struct parameters *parameters, const struct repository *repository,
			const char **config, struct failure *failure)
{
	const char *path = parameters->config ? parameters->config : CONFIG_FILE_NAME;
	struct stat status;

	if (!parameters->config && lstat(path, &status))
		return true;
	path = arguments_substitute(path, repository->arena);
	if (!repository_resolve(repository, path, "config", config, failure))
		return false;
	/* Messages should name it as its author did, not by the copy's random folder. */
	if (*path != '/')
		*config = path;
	return true;
}

static bool run_template(const arguments *argv, const struct parameters *parameters,
			 const struct repository *repository, int *output, struct failure *failure)
{
	struct str values = str_of(parameters->values);

	return helm_run(argv->items, values, output, failure) ||
	       (dependencies_are_missing(failure) && dependencies_build(repository, failure) &&
		helm_run(argv->items, values, output, failure));
}

bool cmp_render(struct rendering *rendering, struct arena *arena, struct failure *failure)
{
	struct parameters parameters;
	struct repository repository;
	arguments argv = { 0 };

	*rendering =
		(struct rendering){ .fd = -1, .namespace = env_or("ARGOCD_APP_NAMESPACE", NULL) };

	bool ok = parameters_decode(str_of(getenv("ARGOCD_APP_PARAMETERS")), arena, &parameters,
				    failure) &&
		  repository_find(&repository, arena, failure) &&
		  arguments_for_template(&parameters, &repository, &argv, failure) &&
		  find_config(&parameters, &repository, &rendering->config, failure) &&
		  repository_check_folder(&repository, ".", failure) &&
		  run_template(&argv, &parameters, &repository, &rendering->fd, failure);

	rendering->operation = parameters.operation;
	rendering->release = arguments_release_name(&parameters);
	free(argv.items);
	return ok;
}
