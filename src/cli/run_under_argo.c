/* The two ways in which Argo CD's repo-server has Helm render a chart through hook2wave. */
#include "base/env.h"
#include "cli/invocation.h"
#include "cmp/generate.h"
#include "cmp/helm.h"
#include "cmp/wrapper.h"

#include <unistd.h>

static bool prepare(struct invocation *run, const struct rendering *rendering)
{
	/* Argo CD tells a plugin the app's name, and Helm only the release's. */
	run->log.app =
		arena_printf(&run->arena, "%s in %s", env_or("ARGOCD_APP_NAME", rendering->release),
			     rendering->namespace ? rendering->namespace : "default");
	return invocation_prepare_for_app(run, rendering);
}

static enum status rewrite_input(struct invocation *run)
{
	enum status status = run_prepared_rewrite(run);

	close(run->input);
	return status;
}

enum status run_cmp(struct invocation *run)
{
	struct generation generation = { 0 };
	struct rendering rendering;
	bool ok = cmp_prepare(&generation, &rendering, &run->arena, &run->failure) &&
		  prepare(run, &rendering) &&
		  cmp_render(&generation, run->planning.operation, &run->input, &run->failure);

	free(generation.argv.items);
	return ok ? rewrite_input(run) : STATUS_FAILED;
}

static int render_and_rewrite(struct invocation *run, struct helm_call *call)
{
	int status = STATUS_FAILED;

	invocation_set_up_process();
	if (!prepare(run, &call->rendering))
		return STATUS_FAILED;
	if (run->planning.operation == OPERATION_UPGRADE)
		wrapper_add_flag(call, "--is-upgrade");
	if (!helm_run_in_view(call->argv.items, &run->input, &status, &run->failure) || status)
		return status;
	return (int)rewrite_input(run);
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
