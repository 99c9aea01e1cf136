#include "cmp/generate.h"

#include "cmp/dependencies.h"
#include "cmp/helm.h"
#include "cmp/schemas.h"
#include "k8s/kinds.h"

#include <sys/stat.h>

static bool find_config(const struct parameters *parameters, const struct repository *repository,
			const char **config, struct failure *failure)
{
	const char *path = parameters->config ? parameters->config : CONFIG_FILE_NAME;
	struct stat status;

	if (!parameters->config && lstat(path, &status))
		return true;
	if (!arguments_substitute_path(&path, "config", repository->arena, failure) ||
	    !repository_resolve(repository, path, "config", config, failure))
		return false;
	/* Messages should name it as its author did, not by the copy's random folder. */
	if (*path != '/')
		*config = path;
	return true;
}

bool cmp_prepare(struct generation *generation, struct rendering *rendering, struct arena *arena,
		 struct failure *failure)
{
	return repository_find(&generation->repository, arena, failure) &&
	       cmp_prepare_in(generation, getenv("ARGOCD_APP_PARAMETERS"), rendering, failure);
}

bool cmp_prepare_in(struct generation *generation, const char *json, struct rendering *rendering,
		    struct failure *failure)
{
	const struct parameters *parameters = &generation->parameters;
	const struct repository *repository = &generation->repository;

	if (!parameters_decode(str_of(json), repository->arena, &generation->parameters, failure) ||
	    !arguments_for_template(parameters, repository, &generation->argv, failure))
		return false;
	*rendering = (struct rendering){ -1,
					 { repository->root, NULL, parameters->inline_config,
					   "<inline-config>" },
					 arguments_namespace(parameters),
					 arguments_release_name(parameters),
					 parameters->operation,
					 parameters->strict,
					 parameters->allows_empty,
					 .ignored_keys = parameters->ignored_keys };
	VEC_EACH(version, &parameters->api_versions)
		rendering->is_openshift |= str_starts(str_of(*version), OPENSHIFT_GROUP);
	return find_config(parameters, repository, &rendering->config.path, failure) &&
	       repository_check_folder(repository, ".", failure);
}

static bool run_template(const struct generation *generation, int *output, struct failure *failure)
{
	return (generation->parameters.skips_schema ||
		schemas_check(generation->repository.arena, failure)) &&
	       helm_run(generation->argv.items, str_of(generation->parameters.values), output,
			failure);
}

void cmp_set_operation(struct generation *generation, enum operation operation)
{
	text_list *argv = &generation->argv;

	argv->len -= generation->is_upgrade ? 2 : 1;
	generation->is_upgrade = operation == OPERATION_UPGRADE;
	if (generation->is_upgrade)
		VEC_PUSH(argv, "--is-upgrade");
	VEC_PUSH(argv, NULL);
}

bool cmp_render(struct generation *generation, enum operation operation, int *output,
		struct failure *failure)
{
	cmp_set_operation(generation, operation);
	return run_template(generation, output, failure) ||
	       (dependencies_are_missing(failure) &&
		dependencies_build(&generation->repository, failure) &&
		run_template(generation, output, failure));
}
