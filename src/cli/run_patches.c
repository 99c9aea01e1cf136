#include "cli/invocation.h"
#include "output/component.h"
#include "output/component_checks.h"
#include "report/chart_edits.h"

#include <unistd.h>

static enum status print_chart_edits(struct invocation *run)
{
	struct page page = page_for(STDOUT_FILENO);

	if (run->planning.operation != OPERATION_ANY) {
		failure_set(&run->failure, NOWHERE,
			    "a chart serves installs and upgrades alike, so --for chart goes only "
			    "with the operation any");
		return STATUS_FAILED;
	}
	report_chart_edits(&page, &run->release.plan);
	return invocation_print(run, &page) ? STATUS_DONE : STATUS_FAILED;
}

static enum status write_component(struct invocation *run)
{
	const char *folder = run->options.given[OPTION_OUTPUT_DIR], *stale = NULL;
	struct release *release = &run->release;
	output_files files = { 0 };
	bool ok = component_list_files(release, report_reasons(&release->plan),
				       run->options.given[OPTION_ALLOW_EMPTY] ? NULL : folder,
				       &files, &run->failure);

	if (run->options.given[OPTION_CHECK])
		ok = ok && output_compare_files(folder, release, &files, &stale, &run->failure);
	else
		ok = ok && output_write_files(folder, release, &files, &run->failure);
	free(files.items);
	if (!ok)
		return STATUS_FAILED;
	if (!stale)
		return STATUS_DONE;
	failure_set(&run->failure, (struct position){ stale, 0, 0 },
		    "this is out of date; run \"hook2wave patches\" without --check, and commit "
		    "the folder");
	return STATUS_FINDINGS;
}

enum status run_patches(struct invocation *run)
{
	if (!invocation_prepare(run) || !invocation_plan(run) || !invocation_compare_renders(run))
		return STATUS_FAILED;
	if (!run->release.plan.input_count) {
		failure_set(&run->failure, NOWHERE,
			    "the render has no resources, so nothing is changed: did it fail?");
		return STATUS_FAILED;
	}
	if (!run->options.given[OPTION_FOR] &&
	    !component_check_loadable(&run->release, &run->failure))
		return STATUS_FAILED;
	if (!rewrite_release(&run->release, &run->failure))
		return STATUS_FAILED;

	enum status status = invocation_judge(run, &run->release.plan);

	if (status != STATUS_DONE)
		return status;
	return run->options.given[OPTION_FOR] ? print_chart_edits(run) : write_component(run);
}
