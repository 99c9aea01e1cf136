/* The two ways in which Argo CD's repo-server has Helm render a chart through hook2wave. */
#include "base/env.h"
#include "base/file.h"
#include "cli/invocation.h"
#include "cmp/generate.h"
#include "cmp/helm.h"
#include "cmp/wrapper.h"
#include "passes/pipeline.h"
#include "release/inputs.h"
#include "release/second_render.h"

#include <unistd.h>

static bool prepare(struct invocation *run, const struct rendering *rendering)
{
	/* Argo CD tells a plugin the app's name, and Helm only the release's. */
	run->log.app =
		arena_printf(&run->arena, "%s in %s", env_or("ARGOCD_APP_NAME", rendering->release),
			     rendering->namespace ? rendering->namespace : "default");
	return invocation_prepare_for_app(run, rendering);
}

/* Has Helm render the chart once more. The caller closes `output`. */
struct renderer {
	bool (*render)(void *context, enum operation operation, int *output,
		       struct failure *failure);
	void *context;
};

static bool render_again(struct invocation *run, struct renderer renderer, enum operation operation,
			 struct release *release, struct failure *failure)
{
	int output = -1;

	release_init(release, run->planning);

	bool ok = renderer.render(renderer.context, operation, &output, failure) &&
		  inputs_read_open(output, run->input_name, release_add_chunk, release, failure) &&
		  release_read(release, failure);

	if (output >= 0)
		close(output);
	if (ok)
		pipeline_run(&release->plan, PLACING);
	return ok;
}

static bool is_hook_secret(const struct step *step)
{
	return step->resource->has_secret_data && step_is_former_hook(step);
}

/* A second render takes time, so only a chart with such a Secret gets one. */
static bool compare_hook_secrets(struct invocation *run, struct renderer renderer)
{
	EACH_IN(step, &run->release.plan.steps)
		if (is_hook_secret(step))
			return render_again(run, renderer, run->planning.operation,
					    &run->second_render, &run->failure) &&
			       second_render_compare_only(&run->release, &run->second_render,
							  is_hook_secret, &run->failure);
	return true;
}

/* A chart may refuse to install with the values of a running app, which tells nothing. */
static void compare_with_install(struct invocation *run, struct renderer renderer)
{
	struct failure unused = { 0 };

	if (run->planning.operation == OPERATION_UPGRADE &&
	    render_again(run, renderer, OPERATION_INSTALL, &run->install_render, &unused))
		second_render_note_install(&run->release.plan, &run->install_render.plan);
	buf_free(&unused.message);
}

static enum status rewrite_input(struct invocation *run, struct renderer renderer)
{
	bool ok = invocation_plan(run) && compare_hook_secrets(run, renderer);
	enum status status = STATUS_FAILED;

	if (ok) {
		compare_with_install(run, renderer);
		pipeline_run(&run->release.plan, SECOND_RENDER);
		status = run_planned_rewrite(run);
	}
	close(run->input);
	return status;
}

static bool render_as_plugin(void *generation, enum operation operation, int *output,
			     struct failure *failure)
{
	return cmp_render(generation, operation, output, failure);
}

enum status run_cmp(struct invocation *run)
{
	struct generation generation = { 0 };
	struct rendering rendering;
	bool ok = cmp_prepare(&generation, &rendering, &run->arena, &run->failure) &&
		  prepare(run, &rendering) &&
		  cmp_render(&generation, run->planning.operation, &run->input, &run->failure);
	enum status status =
		ok ? rewrite_input(run, (struct renderer){ render_as_plugin, &generation })
		   : STATUS_FAILED;

	free(generation.argv.items);
	return status;
}

struct wrapped_call {
	const struct helm_call *call;
	struct buf input; /* what Helm is to read, each time */
};

static bool render_as_wrapper(void *context, enum operation operation, int *output,
			      struct failure *failure)
{
	const struct wrapped_call *wrapped = context;
	text_list argv = wrapper_argv(wrapped->call, operation == OPERATION_UPGRADE);
	bool ok = helm_run(argv.items, buf_str(&wrapped->input), output, failure);

	free(argv.items);
	return ok;
}

/* Leaves a copy as our standard input, for the first render. */
static bool keep_input(struct buf *input, struct failure *failure)
{
	int copy;

	if (!file_open_temp(&copy, failure))
		return false;

	bool ok =
		(file_read_all(STDIN_FILENO, SIZE_MAX, input) && file_write(copy, buf_str(input)) &&
		 !lseek(copy, 0, SEEK_SET) && dup2(copy, STDIN_FILENO) >= 0) ||
		FAIL_ERRNO(failure, "<stdin>", "copy");

	close(copy);
	return ok;
}

static int render_and_rewrite(struct invocation *run, const struct helm_call *call)
{
	struct wrapped_call wrapped = { .call = call };
	int status = STATUS_FAILED;

	invocation_set_up_process();
	if (!prepare(run, &call->rendering))
		return STATUS_FAILED;

	text_list argv = wrapper_argv(call, run->planning.operation == OPERATION_UPGRADE);

	if ((!call->reads_input || keep_input(&wrapped.input, &run->failure)) &&
	    helm_run_in_view(argv.items, &run->input, &status, &run->failure) && !status)
		status = (int)rewrite_input(run, (struct renderer){ render_as_wrapper, &wrapped });
	free(argv.items);
	buf_free(&wrapped.input);
	return status;
}

int run_helm(struct invocation *run, const char *const *helm_arguments)
{
	struct helm_call call;
	int status = STATUS_FAILED;

	run->options.command = COMMAND_HELM;
	log_open(&run->log, &run->options, &run->failure);
	if (wrapper_read(helm_arguments, &call, &run->arena, &run->failure)) {
		if (call.opts_in)
			status = render_and_rewrite(run, &call);
		else
			helm_replace_process(call.argv.items, &run->failure);
	}
	if (status && run->failure.message.len)
		log_failure(&run->log, &run->failure);
	free(call.argv.items);
	invocation_free(run);
	return status;
}
