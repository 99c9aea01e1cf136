#include "render/chart.h"

#include "render/dependencies.h"
#include "render/helm.h"
#include "render/partial_copy.h"
#include "render/schemas.h"

static bool run_template(struct request *request, struct variant variant, int *output,
			 struct failure *failure)
{
	bool has_rendered = request->renders[0][0] || request->renders[1][0];
	struct repository chart = request->repository;
	text_list argv = { 0 };

	chart.folder = request_folder(request);
	/* Only the plugin runs beside files that an Application's author must not read. */
	if (request->opt_in.is_plugin && !has_rendered && !request->chart.skips_schema &&
	    !schemas_check(&chart, failure))
		return false;
	VEC_EACH(argument, &request->argv) {
		if (variant.is_upgrade && (!*argument || same_text(*argument, "--"))) {
			VEC_PUSH(&argv, "--is-upgrade");
			variant.is_upgrade = false;
		}
		VEC_PUSH(&argv, *argument);
	}

	struct child helm = { argv.items, request_folder(request), request->variables,
			      .input = request->input };

	/* Argo CD reads the errors and the exit status of the wrapper as those of Helm. */
	if (request->type == REQUEST_HELM_CALL && !has_rendered)
		helm.exit_status = &request->helm_status;

	bool ok = helm_run(helm, output, failure);

	free(argv.items);
	return ok;
}

static bool copy_and_build(const void *context, const char *root, struct failure *failure)
{
	const struct request *request = context;
	struct partial_copy copy = { &request->repository, .root = root };
	bool ok = partial_copy_chart(&copy, failure) &&
		  dependencies_build(request, partial_copy_folder(copy.repository, root), failure);

	table_free(&copy.done);
	return ok;
}

/* The apps of one chart share one copy that has its dependencies. */
static bool move_to_built_copy(struct request *request, struct failure *failure)
{
	const struct repository *repository = &request->repository;
	struct shared_folder built = { repository->folder, copy_and_build, request };
	const char *root;

	if (!workspace_share(request->workspace, built, repository->arena, &root, failure))
		return false;
	request->copy = partial_copy_folder(repository, root);
	return true;
}

bool chart_render(struct request *request, struct variant variant, int *output,
		  struct failure *failure)
{
	const struct workspace *workspace = request->workspace;
	bool is_built = workspace && workspace_has_shared(workspace, request->repository.folder,
							  request->repository.arena);

	if (!is_built && run_template(request, variant, output, failure))
		return true;
	if (!is_built && (request->type == REQUEST_HELM_CALL || !dependencies_are_missing(failure)))
		return false;
	return (workspace ? move_to_built_copy(request, failure)
			  : dependencies_build(request, request->repository.folder, failure)) &&
	       run_template(request, variant, output, failure);
}
