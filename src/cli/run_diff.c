#include "cli/invocation.h"
#include "engines/engines.h"
#include "output/ledger.h"
#include "passes/pipeline.h"
#include "release/diff.h"
#include "release/rewrite.h"
#include "report/diff.h"

#include <unistd.h>

static bool read_version(struct invocation *run, const char *path, bool is_as_is,
			 struct release *release)
{
	struct plan_options options = run->planning;

	if (is_as_is) {
		options.engine = &engine_as_is;
		options.operation = OPERATION_ANY;
	}
	release_free(release);
	release_init(release, options);
	if (!invocation_read_file(run, path, release))
		return false;
	pipeline_run(&release->plan, ALL_PASSES);
	return rewrite_release(release, &run->failure);
}

/* Under any other name the new side would not find the old one's marker. */
static void take_release_from_marker(struct invocation *run, const struct plan *old)
{
	EACH_IN(step, &old->steps) {
		const char *name = step->resource->name, *suffix = strstr(name, "-" MARKER_SUFFIX);

		if (run->planning.guesses_release && step_has_own_role(step, "marker") && suffix)
			run->planning.release = arena_text(
				&run->arena, (struct str){ name, (size_t)(suffix - name) });
	}
}

/* A folder that hook2wave wrote is what is deployed, whatever the config says now. */
static enum status read_versions(struct invocation *run, struct release *old)
{
	const char *const *paths = run->options.files.items;
	bool new_is_written = ledger_is_in(paths[1], &run->arena);

	if (!read_version(run, paths[0],
			  run->options.given[OPTION_AS_IS] || ledger_is_in(paths[0], &run->arena),
			  old))
		return STATUS_FAILED;
	take_release_from_marker(run, &old->plan);
	/* A rule counts as unused by the new one alone. */
	matcher_forget_uses(&run->matcher);
	if (!read_version(run, paths[1], new_is_written, &run->release))
		return STATUS_FAILED;
	return invocation_judge(run, &run->release.plan);
}

enum status run_diff(struct invocation *run)
{
	struct page page = page_for(STDOUT_FILENO);
	sync_changes changes = { 0 };
	struct release old = { .counted = 0 };
	enum status status = invocation_prepare(run) ? read_versions(run, &old) : STATUS_FAILED;

	if (status == STATUS_DONE && !diff_releases(&old, &run->release, &changes, &run->failure))
		status = STATUS_FAILED;
	if (status == STATUS_DONE) {
		VEC_EACH(change, &changes)
			if (change->danger)
				status = STATUS_FINDINGS;
		report_diff(&page, &changes, (enum format)run->options.choice[OPTION_OUTPUT]);
		if (!invocation_print(run, &page))
			status = STATUS_FAILED;
	}
	free(changes.items);
	release_free(&old);
	return status;
}
