#include "cli/invocation.h"

#include "base/file.h"
#include "output/file_names.h"
#include "output/ledger.h"
#include "release/inputs.h"
#include "render/render.h"

#include <errno.h>

/* The folder would then hold each resource twice, unless it is one that hook2wave wrote. */
static bool is_beside_output(struct invocation *call, const char *path)
{
	const char *given = call->options.given[OPTION_OUTPUT_DIR];
	const char *folder =
		given && !call->options.command ? file_real_path(&call->arena, given) : NULL;
	const char *real = folder ? file_real_path(&call->arena, path) : NULL;

	if (!real || !file_is_within(real, folder) || strchr(real + strlen(folder) + 1, '/'))
		return false;
	return !ledger_is_in(folder, &call->arena) ||
	       !file_name_is_ours(str_of(strrchr(real, '/') + 1));
}

bool invocation_list_files(struct invocation *call, struct texts paths, struct texts *files)
{
	text_list all = { 0 };
	bool ok = true;

	VEC_EACH(path, &paths)
		ok = ok && inputs_list(*path, REFUSE_CHARTS, &call->arena, &all, &call->failure);
	VEC_EACH(file, &all)
		if (ok && is_beside_output(call, *file))
			ok = FAIL(
				&call->failure, (struct position){ *file, 0, 0 },
				"this input is in the output folder, which would then hold the app "
				"twice; move it away");
	ARENA_TAKE_VEC(&call->arena, files, &all);
	return ok;
}

bool invocation_request_files(struct invocation *call)
{
	const char *const *second = &call->options.given[OPTION_SECOND_RENDER];
	struct request request = { .has_second_files = *second };
	text_list *paths = &call->options.files;

	if (!paths->len)
		VEC_PUSH(paths, "-");
	if (!invocation_list_files(call, (struct texts){ paths->items, paths->len },
				   &request.files) ||
	    !invocation_list_files(call, (struct texts){ second, *second != NULL },
				   &request.second_files))
		return false;
	VEC_PUSH(&call->requests, request);
	return true;
}

bool invocation_plan(struct invocation *call)
{
	return (call->requests.len || invocation_request_files(call)) &&
	       run_plan(&call->run, &call->settings, call->requests, &call->failure);
}

enum status invocation_judge(struct invocation *call, const struct run *run)
{
	if (run->refusal != REFUSED_AS_EMPTY)
		log_findings(&call->log, &run->release.plan);
	if (!run->refusal)
		return STATUS_DONE;
	failure_set(&call->failure, NOWHERE, "%s", run->refusal_text);
	return run->refusal == REFUSED_AS_STRICT ? STATUS_FINDINGS : STATUS_FAILED;
}

enum status invocation_print(struct invocation *call, struct page *page, enum status status)
{
	page_flush(page, true);
	buf_free(&page->text);
	if (!page->error)
		return status;
	errno = page->error;
	failure_set_errno(&call->failure, "<stdout>", "write");
	return STATUS_FAILED;
}

void invocation_free(struct invocation *call)
{
	run_free(&call->run);
	requests_free(&call->requests);
	application_free(&call->application);
	layers_free(&call->layers);
	arena_free(&call->arena);
	buf_free(&call->failure.message);
	log_close(&call->log);
	options_free(&call->options);
}
