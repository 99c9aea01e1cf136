#include "cli/invocation.h"
#include "output/component.h"
#include "output/component_checks.h"
#include "report/chart_edits.h"
#include "wording/timeline.h"

#include <unistd.h>

static enum status print_chart_edits(struct invocation *call)
{
	struct page page = page_for(STDOUT_FILENO);

	if (call->run.release.plan.options.operation != OPERATION_ANY)
		return FAILED(
			call,
			"a chart serves installs and upgrades alike, so --for chart goes only "
			"with the operation any");
	report_chart_edits(&page, &call->run.release.plan);
	return invocation_print(call, &page, STATUS_DONE);
}

static enum status write_component(struct invocation *call)
{
	const char *folder = call->options.given[OPTION_OUTPUT_DIR], *stale = NULL;
	struct release *release = &call->run.release;
	output_files files = { 0 };
	bool ok = component_list_files(release, timeline_reasons(&release->plan),
				       call->options.given[OPTION_ALLOW_EMPTY] ? NULL : folder,
				       &files, &call->failure);

	if (call->options.given[OPTION_CHECK])
		ok = ok && output_compare_files(folder, release, &files, &stale, &call->failure);
	else
		ok = ok && output_write_files(folder, release, &files, &call->failure);
	free(files.items);
	if (!ok)
		return STATUS_FAILED;
	if (!call->options.given[OPTION_CHECK])
		invocation_mention_gates(call);
	if (!stale)
		return STATUS_DONE;
	failure_set(&call->failure, (struct position){ stale, 0, 0 },
		    "this is out of date; run \"hook2wave patches\" without --check, and commit "
		    "the folder");
	return STATUS_FINDINGS;
}

enum status command_patches(struct invocation *call)
{
	if (!invocation_plan(call))
		return STATUS_FAILED;
	if (!call->run.release.plan.input_count)
		return FAILED(call,
			      "the render has no resources, so nothing is changed: did it fail?");
	if (!call->options.given[OPTION_FOR] &&
	    !component_check_loadable(&call->run.release, &call->failure))
		return STATUS_FAILED;

	/* The edits for a chart end with the faults that are left. */
	enum status status = call->options.given[OPTION_FOR] && !call->run.refusal
				     ? STATUS_DONE
				     : invocation_judge(call, &call->run);

	if (status != STATUS_DONE)
		return status;
	return call->options.given[OPTION_FOR] ? print_chart_edits(call) : write_component(call);
}
