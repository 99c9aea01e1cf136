#include "cli/invocation.h"
#include "passes/pipeline.h"
#include "release/rewrite.h"
#include "report/diff.h"

#include <unistd.h>

static bool read_version(struct invocation *run, const char *path, struct release *release)
{
	if (!invocation_read_file(run, path, release))
		return false;
	pipeline_run(&release->plan, ALL_PASSES);
	return rewrite_release(release, &run->failure);
}

enum status run_diff(struct invocation *run)
{
	const char *const *paths = run->options.files.items;
	struct page page = page_for(STDOUT_FILENO);
	sync_changes changes = { 0 };
	struct release old;

	if (!invocation_prepare(run))
		return STATUS_FAILED;
	release_init(&old, run->planning);

	/* The new one is read first, so that a rule counts as unused by it alone. */
	enum status status = read_version(run, paths[1], &run->release)
				     ? invocation_judge(run, &run->release.plan)
				     : STATUS_FAILED;

	if (status == STATUS_DONE && (!read_version(run, paths[0], &old) ||
				      !diff_releases(&old, &run->release, &changes, &run->failure)))
		status = STATUS_FAILED;
	if (status == STATUS_DONE) {
		VEC_EACH(change, &changes)
			status = change->danger ? STATUS_FINDINGS : status;
		report_diff(&page, &changes, (enum format)run->options.choice[OPTION_OUTPUT]);
		status = invocation_print(run, &page) ? status : STATUS_FAILED;
	}
	free(changes.items);
	release_free(&old);
	return status;
}
