#include "cli/invocation.h"
#include "output/to_file.h"
#include "output/to_folder.h"

#include <unistd.h>

static bool write_folder(struct invocation *call, const char *folder)
{
	text_list removed = { 0 };
	bool ok =
		output_to_folder(folder, &call->run.release,
				 call->options.given[OPTION_ALLOW_PRUNE], &removed, &call->failure);

	VEC_EACH(name, &removed)
		log_note(&call->log, arena_printf(&call->arena, "removed %s/%s", folder, *name));
	free(removed.items);
	return ok;
}

/* Helm does not tell a post-renderer whether it installs, or only renders for Argo CD. */
static void mention_hooks_left_to_helm(struct invocation *call)
{
	bool has_hook = false;

	EACH_IN(step, &call->run.release.plan.steps)
		has_hook |= step_was_helm_hook(step) && step_is_applied_hook(step);
	if (has_hook && call->options.command == COMMAND_POST_RENDER &&
	    call->settings.is_helm_4_plugin && !call->options.given[OPTION_ENGINE])
		log_note(&call->log,
			 "the hooks stay hooks, for Helm to run; if Argo CD is to apply "
			 "this render, add --post-renderer-args=--engine=argocd");
}

enum status invocation_write(struct invocation *call)
{
	const char *const *given = call->options.given;
	struct file_content content = { .release = &call->run.release };
	enum status status = invocation_judge(call, &call->run);

	if (status != STATUS_DONE)
		return status;
	mention_hooks_left_to_helm(call);
	invocation_mention_gates(call);

	bool ok = given[OPTION_OUTPUT_DIR]
			  ? write_folder(call, given[OPTION_OUTPUT_DIR])
			  : output_to_file(given[OPTION_OUTPUT_FILE], content, &call->failure);

	return ok ? STATUS_DONE : STATUS_FAILED;
}

struct stream {
	struct invocation *call;
	struct writer writer;
	enum status status;
};

static bool write_document(void *context, struct run *document, struct failure *failure)
{
	struct stream *stream = context;

	stream->status = invocation_judge(stream->call, document);
	return stream->status == STATUS_DONE &&
	       writer_write(&stream->writer, &document->release, failure);
}

static enum status rewrite_as_stream(struct invocation *call)
{
	struct stream stream = { call, .writer = { .fd = STDOUT_FILENO, .name = "<stdout>" } };
	bool ok = invocation_open_app(call) && invocation_request_files(call) &&
		  run_stream(&call->run, &call->settings, call->requests, write_document, &stream,
			     &call->failure);

	writer_free(&stream.writer);
	if (ok)
		return invocation_judge(call, &call->run);
	return stream.status == STATUS_DONE ? STATUS_FAILED : stream.status;
}

enum status command_rewrite(struct invocation *call)
{
	if (call->settings.streams)
		return rewrite_as_stream(call);
	return invocation_plan(call) ? invocation_write(call) : STATUS_FAILED;
}
