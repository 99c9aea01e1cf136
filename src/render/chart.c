#include "render/chart.h"

#include "render/dependencies.h"
#include "render/helm.h"
#include "render/schemas.h"

static bool run_template(struct request *request, struct variant variant, int *output,
			 struct failure *failure)
{
	bool has_rendered = request->renders[0][0] || request->renders[1][0];
	text_list argv = { 0 };

	if (request->type == REQUEST_CHART && !has_rendered && !request->chart.skips_schema &&
	    !schemas_check(&request->repository, failure))
		return false;
	VEC_EACH(argument, &request->argv) {
		if (variant.is_upgrade && (!*argument || same_text(*argument, "--"))) {
			VEC_PUSH(&argv, "--is-upgrade");
			variant.is_upgrade = false;
		}
		VEC_PUSH(&argv, *argument);
	}

	struct child helm = { argv.items, request->repository.folder, request->variables,
			      .input = request->input };

	/* Argo CD reads the errors and the exit status of the wrapper as those of Helm. */
	if (request->type == REQUEST_HELM_CALL && !has_rendered)
		helm.exit_status = &request->helm_status;

	bool ok = helm_run(helm, output, failure);

	free(argv.items);
	return ok;
}

bool chart_render(struct request *request, struct variant variant, int *output,
		  struct failure *failure)
{
	if (run_template(request, variant, output, failure))
		return true;
	if (request->type == REQUEST_HELM_CALL || !dependencies_are_missing(failure))
		return false;
	if (request->workspace) {
		if (!workspace_move_to_copy(request->workspace, &request->repository, failure))
			return false;
		/* Another app may have built them there. */
		if (run_template(request, variant, output, failure))
			return true;
	}
	return dependencies_build(&request->repository, failure) &&
	       run_template(request, variant, output, failure);
}
