/* The two ways in which Argo CD's repo-server has Helm render a chart through hook2wave. */
#include "base/env.h"
#include "base/file.h"
#include "cli/invocation.h"
#include "cmp/plugin.h"
#include "cmp/wrapper.h"
#include "render/helm.h"

#include <unistd.h>

static enum status render_and_rewrite(struct invocation *call, struct request request)
{
	/* Argo CD tells a plugin the app's name, and Helm only the release's. */
	call->log.app =
		arena_printf(&call->arena, "%s in %s", env_or("ARGOCD_APP_NAME", request.release),
			     request.namespace ? request.namespace : "default");
	request.name = "<helm template>";
	VEC_PUSH(&call->requests, request);
	if (!invocation_prepare(call))
		return STATUS_FAILED;
	/* What the admin has given the sidecar is only a default. */
	if (request.opt_in.operation)
		call->settings.operation = 0;
	return invocation_plan(call) ? invocation_write(call) : STATUS_FAILED;
}

enum status command_cmp(struct invocation *call)
{
	struct request request = { .type = REQUEST_CHART };

	if (!plugin_read_call(&request, &call->arena, &call->failure))
		return STATUS_FAILED;
	return render_and_rewrite(call, request);
}

static int wrap_helm(struct invocation *call, struct request request)
{
	struct buf input = { 0 };

	invocation_set_up_process();
	/* Helm has to read the same values for each render. */
	if (request.reads_input) {
		bool ok = file_read_all(STDIN_FILENO, SIZE_MAX, &input) ||
			  FAIL_ERRNO(&call->failure, "<stdin>", "read");

		request.input.len = input.len;
		request.input.ptr = arena_take(&call->arena, &input);
		if (!ok)
			return STATUS_FAILED;
	}

	int status = (int)render_and_rewrite(call, request),
	    of_helm = call->requests.items->helm_status;

	return of_helm ? of_helm : status;
}

int command_helm(struct invocation *call, const char *const *arguments)
{
	struct request request;
	int status = STATUS_FAILED;

	call->options.command = COMMAND_HELM;
	log_open(&call->log, &call->options, &call->failure);
	if (wrapper_read(arguments, &request, &call->arena, &call->failure)) {
		if (request.opt_in.is_on)
			status = wrap_helm(call, request);
		else
			helm_replace_process(request.argv.items, &call->failure);
	}
	if (status && call->failure.message.len)
		log_failure(&call->log, &call->failure);
	invocation_free(call);
	return status;
}
