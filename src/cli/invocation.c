#include "cli/invocation.h"

#include "base/env.h"
#include "engines/engines.h"
#include "passes/pipeline.h"
#include "release/function.h"
#include "release/inputs.h"
#include "release/second_render.h"
#include "report/format.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A plugin knows who called it, and a config shared with other uses must not overrule that. */
static const struct engine *choose_engine(const struct invocation *run)
{
	if (run->options.given[OPTION_AS_IS])
		return &engine_as_is;
	if (run->options.given[OPTION_ENGINE])
		return engine_named(run->options.given[OPTION_ENGINE]);
	if (run->options.command == COMMAND_POST_RENDER)
		return &engine_helm;
	if (run->options.command == COMMAND_CMP || run->options.command == COMMAND_HELM ||
	    run->options.command == COMMAND_APPLICATION || run->options.command == COMMAND_DIFF ||
	    !run->config.engine)
		return &engine_argocd;
	return engine_named(run->config.engine);
}

static enum operation choose_operation(const struct invocation *run)
{
	if (run->options.given[OPTION_OPERATION] || run->options.given[OPTION_AS_IS])
		return (enum operation)run->options.choice[OPTION_OPERATION];
	return run->config.operation;
}

/* A report needs no name, so that it can show what detect would do. */
static bool prepare_detect(struct invocation *run)
{
	struct plan_options *planning = &run->planning;
	bool is_report =
		run->options.command == COMMAND_CHECK || run->options.command == COMMAND_EXPLAIN ||
		run->options.command == COMMAND_APPLICATION || run->options.command == COMMAND_DIFF;

	if (planning->engine->instead_of_detect) {
		planning->operation = OPERATION_ANY;
		/* One config may serve Helm as well as Argo CD. */
		if (run->options.given[OPTION_OPERATION] || !planning->engine->keeps_helm_hooks)
			planning->instead_of_detect = planning->engine->instead_of_detect;
		return true;
	}
	if (run->options.given[OPTION_STREAM])
		return FAIL(&run->failure, NOWHERE,
			    "--stream does not go with the operation detect, which needs the whole "
			    "release");
	planning->guesses_release = !planning->release && is_report;
	if (planning->guesses_release)
		planning->release = "release";
	return planning->release || FAIL(&run->failure, NOWHERE,
					 "the operation detect needs the release's name, to keep "
					 "its state under: pass --release NAME");
}

bool invocation_configure(struct invocation *run)
{
	const char *const *given = run->options.given;

	matcher_free(&run->matcher);
	matcher_init(&run->matcher, &run->config, given[OPTION_NAMESPACE]);
	run->planning = (struct plan_options){ &run->config,
					       &run->matcher,
					       choose_engine(run),
					       choose_operation(run),
					       given[OPTION_NAMESPACE],
					       given[OPTION_RELEASE],
					       .writes_folder = given[OPTION_OUTPUT_DIR],
					       .has_second_render = given[OPTION_SECOND_RENDER],
					       .is_rehearsal = given[OPTION_STREAM] };
	run->planning.allows_empty =
		given[OPTION_ALLOW_EMPTY] && run->options.command == COMMAND_CMP;
	run->planning.is_post_renderer = run->options.command == COMMAND_POST_RENDER;
	/* Only Helm 4 runs a post-renderer as a plugin. */
	run->planning.is_under_helm_3 = run->planning.is_post_renderer &&
					!run->planning.engine->keeps_helm_hooks &&
					!env_or("HELM_PLUGIN_NAME", NULL);
	if (given[OPTION_STREAM] && run->matcher.watches_needs)
		return FAIL(&run->failure, NOWHERE,
			    "--stream does not go with \"watch: needs\", which needs the whole "
			    "release");
	if (given[OPTION_RELEASE] &&
	    (!run->app.root || run->planning.operation == OPERATION_DETECT) &&
	    !is_dns_name(given[OPTION_RELEASE], LONGEST_RELEASE_NAME))
		return FAIL(&run->failure, NOWHERE,
			    "\"%s\" is not a release's name: that has at most %d lower-case "
			    "letters, digits, dashes and dots",
			    given[OPTION_RELEASE], LONGEST_RELEASE_NAME);
	return run->planning.operation != OPERATION_DETECT || prepare_detect(run);
}

bool invocation_prepare(struct invocation *run)
{
	if (!invocation_load_config(run) || !invocation_configure(run))
		return false;
	release_init(&run->release, run->planning);
	return true;
}

static bool read_file(struct invocation *run, const char *path, chunk_handler handle, void *context)
{
	bool is_file = !same_text(path, "-");
	struct splitter splitter = { .source = { .name = is_file ? path : run->input_name,
						 .fd = is_file ? open(path, O_RDONLY | O_CLOEXEC)
							       : run->input } };

	if (splitter.source.fd < 0) {
		failure_set_errno(&run->failure, path, "open");
		options_suggest_command(&run->options, path, &run->failure);
		return false;
	}

	bool ok = splitter_read_all(&splitter, handle, context, &run->failure);

	if (is_file)
		close(splitter.source.fd);
	splitter_free(&splitter);
	return ok;
}

static bool read_path(struct invocation *run, const char *path, chunk_handler handle, void *context)
{
	text_list files = { 0 };
	bool ok = inputs_list(path, &run->arena, &files, &run->failure);

	run->joins_inputs |= files.len > 1 || run->options.files.len > 1;
	VEC_EACH(file, &files)
		ok = ok && read_file(run, *file, handle, context);
	free(files.items);
	return ok;
}

bool invocation_read_inputs(struct invocation *run, chunk_handler handle, void *context)
{
	VEC_EACH(path, &run->options.files)
		if (!read_path(run, *path, handle, context))
			return false;
	return run->options.files.len || read_path(run, "-", handle, context);
}

bool invocation_read_file(struct invocation *run, const char *path, struct release *release)
{
	return read_path(run, path, release_add_chunk, release) &&
	       release_read(release, &run->failure);
}

/* As a KRM function, hook2wave gets one more layer of config with its input. */
static bool read_function_config(struct invocation *run)
{
	const char **given = run->options.given;
	struct function_call call = { 0 };

	if (!function_read(&run->release, &run->config, &call, &run->failure))
		return false;
	if (!call.has_config)
		return true;
	given[OPTION_RELEASE] = given[OPTION_RELEASE] ? given[OPTION_RELEASE] : call.release;
	given[OPTION_NAMESPACE] =
		given[OPTION_NAMESPACE] ? given[OPTION_NAMESPACE] : call.namespace;
	if (!invocation_configure(run))
		return false;
	run->release.plan.options = run->planning;
	return true;
}

bool invocation_plan(struct invocation *run)
{
	if (!invocation_read_inputs(run, release_add_chunk, &run->release) ||
	    !read_function_config(run) || !release_read(&run->release, &run->failure))
		return false;
	pipeline_run(&run->release.plan, ALL_PASSES);
	return true;
}

bool invocation_compare_renders(struct invocation *run)
{
	const char *path = run->options.given[OPTION_SECOND_RENDER];
	struct release *second = &run->second_render;

	if (!path)
		return true;
	release_init(second, run->planning);

	bool ok = invocation_read_file(run, path, second);

	pipeline_run(&second->plan, PLACING);
	if (!ok || !second_render_compare(&run->release, second, &run->failure))
		return false;
	pipeline_run(&run->release.plan, SECOND_RENDER);
	return true;
}

enum status invocation_judge(struct invocation *run, struct plan *plan)
{
	size_t warnings = findings_count(&plan->findings, SEVERITY_WARNING),
	       errors = findings_count(&plan->findings, SEVERITY_ERROR);

	plan_sort_findings(plan);
	log_findings(&run->log, plan);
	if (!errors && !(warnings && run->options.given[OPTION_STRICT]))
		return STATUS_DONE;
	failure_set(&run->failure, NOWHERE, "stopped by ");
	format_count(&run->failure.message, errors ? errors : warnings,
		     errors ? "error" : "warning");
	buf_puts(&run->failure.message, errors ? "" : " (--strict)");
	return run->options.given[OPTION_STRICT] ? STATUS_FINDINGS : STATUS_FAILED;
}

bool invocation_print(struct invocation *run, struct page *page)
{
	page_flush(page, true);
	buf_free(&page->text);
	errno = page->error;
	return !page->error || FAIL_ERRNO(&run->failure, "<stdout>", "write");
}

void invocation_free(struct invocation *run)
{
	release_free(&run->release);
	release_free(&run->second_render);
	matcher_free(&run->matcher);
	config_free(&run->config);
	arena_free(&run->arena);
	buf_free(&run->failure.message);
	log_close(&run->log);
	options_free(&run->options);
}
