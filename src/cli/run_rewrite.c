#include "cli/invocation.h"
#include "output/folder_contents.h"
#include "output/to_file.h"
#include "output/to_folder.h"
#include "passes/pipeline.h"
#include "release/rewrite.h"
#include "report/krm.h"

#include <unistd.h>

static bool write_folder(struct invocation *run, const char *folder, struct release *release)
{
	text_list removed = { 0 };
	bool ok = output_to_folder(folder, release, run->options.given[OPTION_ALLOW_PRUNE],
				   &removed, &run->failure);

	VEC_EACH(name, &removed)
		log_note(&run->log, arena_printf(&run->arena, "removed %s/%s", folder, *name));
	free(removed.items);
	return ok;
}

bool invocation_write(struct invocation *run, struct release *release)
{
	const struct options *options = &run->options;
	struct writer writer = { .fd = STDOUT_FILENO,
				 .name = options->given[OPTION_OUTPUT_FILE]
						 ? options->given[OPTION_OUTPUT_FILE]
						 : "<stdout>",
				 .joins_inputs = run->joins_inputs && release == &run->release };
	bool ok;

	if (options->given[OPTION_OUTPUT_DIR])
		ok = write_folder(run, options->given[OPTION_OUTPUT_DIR], release);
	else if (options->given[OPTION_OUTPUT_FILE])
		ok = output_to_file(&writer, release, &run->failure);
	else
		ok = writer_write(&writer, release, &run->failure);
	writer_free(&writer);
	return ok;
}

/* Helm does not tell a post-renderer whether it installs, or only renders for Argo CD. */
static void mention_hooks_left_to_helm(struct invocation *run)
{
	const struct plan *plan = &run->release.plan;
	bool has_hook = false;

	EACH_IN(step, &plan->steps)
		has_hook |= step_was_helm_hook(step) && step_is_applied_hook(step);
	if (has_hook && plan->options.is_post_renderer && plan->options.is_helm_4_plugin &&
	    !run->options.given[OPTION_ENGINE])
		log_note(&run->log, "the hooks stay hooks, for Helm to run; if Argo CD is to apply "
				    "this render, add --post-renderer-args=--engine=argocd");
}

enum status run_planned_rewrite(struct invocation *run)
{
	if (!plan_has_output(&run->release.plan) && !invocation_accepts_empty(run))
		return STATUS_FAILED;
	if (run->release.is_resource_list)
		report_krm_results(&run->release.plan, &run->release.results);
	if (!rewrite_release(&run->release, &run->failure))
		return STATUS_FAILED;
	if (run->options.given[OPTION_OUTPUT_DIR] && !run->options.given[OPTION_ALLOW_SECRETS]) {
		folder_read_secrets(run->options.given[OPTION_OUTPUT_DIR], &run->release.plan);
		pipeline_run(&run->release.plan, OUTPUT_FOLDER);
	}

	enum status status = invocation_judge(run, &run->release.plan);

	if (status != STATUS_DONE)
		return status;
	mention_hooks_left_to_helm(run);
	return invocation_write(run, &run->release) ? STATUS_DONE : STATUS_FAILED;
}

enum status run_rewrite(struct invocation *run)
{
	if (run->options.given[OPTION_STREAM])
		return run_stream(run);
	if (!invocation_prepare(run) || !invocation_plan(run) || !invocation_compare_renders(run))
		return STATUS_FAILED;
	return run_planned_rewrite(run);
}
