#include "cli/invocation.h"
#include "cmp/generate.h"
#include "output/to_file.h"
#include "output/to_folder.h"
#include "release/rewrite.h"

#include <unistd.h>

static bool refuse_if_empty(struct invocation *run)
{
	const struct options *options = &run->options;

	if (plan_has_output(&run->release.plan) || options->given[OPTION_ALLOW_EMPTY])
		return true;
	if (options->command == COMMAND_CMP)
		return FAIL(
			&run->failure, NOWHERE,
			"the chart renders no resources, and passing that on would prune the app");
	return (!options->given[OPTION_OUTPUT_FILE] && !options->given[OPTION_OUTPUT_DIR]) ||
	       FAIL(&run->failure, NOWHERE,
		    "there are no resources to write, so nothing is changed: did the render fail? "
		    "Pass --allow-empty if this is meant");
}

static bool write_output(struct invocation *run)
{
	const struct options *options = &run->options;
	struct writer writer = { .fd = STDOUT_FILENO,
				 .name = options->given[OPTION_OUTPUT_FILE]
						 ? options->given[OPTION_OUTPUT_FILE]
						 : "<stdout>",
				 .joins_inputs = options->files.len > 1 };
	bool ok;

	if (options->given[OPTION_OUTPUT_DIR])
		ok = output_to_folder(options->given[OPTION_OUTPUT_DIR], &run->release,
				      &run->failure);
	else if (options->given[OPTION_OUTPUT_FILE])
		ok = output_to_file(&writer, &run->release, &run->failure);
	else
		ok = writer_write(&writer, &run->release, &run->failure);
	writer_free(&writer);
	return ok;
}

enum status run_rewrite(struct invocation *run)
{

	if (run->options.given[OPTION_STREAM])
		return run_stream(run);
	if (!invocation_prepare(run) || !invocation_plan(run) || !refuse_if_empty(run) ||
	    !rewrite_release(&run->release, &run->failure))
		return STATUS_FAILED;

	enum status status = invocation_judge(run, &run->release.plan);

	return status == STATUS_DONE && !write_output(run) ? STATUS_FAILED : status;
}

enum status run_cmp(struct invocation *run)
{
	struct rendering rendering;

	if (!cmp_render(&rendering, &run->arena, &run->failure))
		return STATUS_FAILED;
	/* What the sidecar's admin set is only a default. */
	if (rendering.config)
		run->options.given[OPTION_CONFIG] = rendering.config;
	if (rendering.operation) {
		run->options.given[OPTION_OPERATION] = "";
		run->options.choice[OPTION_OPERATION] = rendering.operation - 1;
	}
	run->options.given[OPTION_RELEASE] = rendering.release;
	run->options.given[OPTION_NAMESPACE] = rendering.namespace;
	run->input = rendering.fd;
	run->input_name = "<helm template>";

	enum status status = run_rewrite(run);

	close(rendering.fd);
	return status;
}
