#include "cli/invocation.h"

#include "render/render.h"

#include <errno.h>

enum status invocation_judge(struct invocation *call, const struct run *run)
{
	if (run->refusal != REFUSED_AS_EMPTY)
		log_findings(&call->log, &run->release.plan);
	return invocation_refuse(call, run);
}

enum status invocation_refuse(struct invocation *call, const struct run *run)
{
	if (!run->refusal)
		return STATUS_DONE;
	failure_set(&call->failure, NOWHERE, "%s%s",
		    run->is_refused_under_argo ? "under Argo CD, this render is refused: " : "",
		    run->release.plan.refusal);
	return run->refusal == REFUSED_AS_STRICT ? STATUS_FINDINGS : STATUS_FAILED;
}

void invocation_mention_gates(struct invocation *call)
{
	const struct plan *plan = &call->run.release.plan;
	size_t added = plan_count_added(plan);

	if (added && plan->options.operation == OPERATION_AUTO)
		log_note(&call->log,
			 arena_printf(
				 &call->arena,
				 "added %zu objects (gate Jobs, their rights and a marker) to "
				 "tell an install from an upgrade; \"operation: any\" adds none",
				 added));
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
	requests_free(&call->sources);
	requests_free(&call->requests);
	application_free(&call->application);
	fleet_free(&call->fleet);
	layers_free(&call->layers);
	arena_free(&call->arena);
	buf_free(&call->failure.message);
	log_close(&call->log);
	options_free(&call->options);
}
