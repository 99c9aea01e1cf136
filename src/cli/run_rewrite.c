#include "cli/invocation.h"
#include "cmp/generate.h"
#include "release/rewrite.h"
#include "output/to_file.h"
#include "output/to_folder.h"

#include <unistd.h>

static bool refuse_if_empty(struct invocation *run)
{
	const struct options *options = &run->options;

	if (release_count_kept(&run->release) || options->allows_empty)
		return true;
	if (options->command == COMMAND_CMP)
		return FAIL(
			&run->failure, NOWHERE,
			"the chart renders no resources, and passing that on would prune the app");
	return (!options->output_file && !options->output_dir) ||
	       FAIL(&run->failure, NOWHERE,
		    "there are no resources to write, so nothing is changed: did the render fail? "
		    "Pass --allow-empty if this is meant");
}

static void report_secrets(struct plan *plan)
{
	VEC_EACH(step, &plan->steps)
		if ((*step)->resource->has_secret_data && (*step)->form != OUTPUT_DROPPED)
			plan_report(plan,
				    (struct finding){ FINDING_SECRET_IN_OUTPUT, SEVERITY_WARNING,
						      .step = *step,
						      .text = "its data goes into the output "
							      "folder, where everyone who can read "
							      "the repository can read it" });
}

static bool write_output(struct invocation *run)
{
	const struct options *options = &run->options;
	struct writer writer = { .fd = STDOUT_FILENO,
				 .name = options->output_file ? options->output_file : "<stdout>",
				 .joins_inputs = options->files.len > 1 };
	bool ok;

	if (options->output_dir)
		ok = output_to_folder(options->output_dir, &run->release, &run->failure);
	else if (options->output_file)
		ok = output_to_file(&writer, &run->release, &run->failure);
	else
		ok = writer_write(&writer, &run->release, &run->failure);
	writer_free(&writer);
	return ok;
}

enum status run_rewrite(struct invocation *run)
{
	struct plan *plan = &run->release.plan;

	if (run->options.streams)
		return run_stream(run);
	if (!invocation_prepare(run) || !invocation_plan(run) || !refuse_if_empty(run) ||
	    !rewrite_release(&run->release, &run->failure))
		return STATUS_FAILED;
	if (run->options.output_dir)
		report_secrets(plan);
	plan_sort_findings(plan);
	log_findings(&run->log, plan);

	enum status status = invocation_judge(run, plan_count_findings(plan, SEVERITY_WARNING),
					      plan_count_findings(plan, SEVERITY_ERROR));

	return status == STATUS_DONE && !write_output(run) ? STATUS_FAILED : status;
}

enum status run_cmp(struct invocation *run)
{
	struct rendering rendering;

	if (!cmp_render(&rendering, &run->arena, &run->failure))
		return STATUS_FAILED;
	/* What the sidecar's admin set is only a default. */
	if (rendering.config)
		run->options.config = rendering.config;
	if (rendering.operation)
		run->options.operation = rendering.operation;
	run->options.namespace = rendering.namespace;
	run->input = rendering.fd;
	run->input_name = "<helm template>";

	enum status status = run_rewrite(run);

	close(rendering.fd);
	return status;
}
