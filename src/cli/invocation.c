#include "cli/invocation.h"

#include "base/env.h"
#include "engines/engine.h"
#include "report/format.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *config_path(const struct options *options)
{
	const char *named = options->config ? options->config : env_or("HOOK2WAVE_CONFIG", NULL);
	struct stat status;

	if (named)
		return named;
	/* lstat(), so that a broken link is an error rather than no config. */
	return lstat(CONFIG_FILE_NAME, &status) ? NULL : CONFIG_FILE_NAME;
}

static bool load_config(struct invocation *run)
{
	const char *path = config_path(&run->options);
	bool ok = config_load_defaults(&run->config, &run->failure) &&
		  (!path || config_load_file(&run->config, path, &run->failure));

	VEC_EACH(shorthand, &run->options.shorthands)
		ok = ok && (shorthand->strips ? config_add_strip : config_add_annotate)(
				   &run->config, shorthand->argument, &run->failure);
	return ok;
}

/* A plugin knows who called it, and a config shared with other uses must not overrule that. */
static const struct engine *choose_engine(const struct invocation *run)
{
	if (run->options.as_is)
		return &engine_as_is;
	if (run->options.engine)
		return engine_named(run->options.engine);
	if (run->options.command == COMMAND_POST_RENDER)
		return &engine_helm;
	if (run->options.command == COMMAND_CMP || !run->config.engine)
		return &engine_argocd;
	return engine_named(run->config.engine);
}

bool invocation_prepare(struct invocation *run)
{
	if (!load_config(run))
		return false;
	run->planning = (struct plan_options){ &run->config, choose_engine(run),
					       run->options.operation, run->options.namespace };
	matcher_init(&run->matcher, &run->config, run->options.namespace);
	release_init(&run->release, run->planning, &run->matcher);
	return true;
}

static bool read_descriptor(struct invocation *run, const char *name, int fd, chunk_handler handle,
			    void *context)
{
	struct splitter splitter = { .source = { .name = name, .fd = fd } };
	bool ok = splitter_read_all(&splitter, handle, context, &run->failure);

	splitter_free(&splitter);
	return ok;
}

static bool read_path(struct invocation *run, const char *path, chunk_handler handle, void *context)
{
	if (same_text(path, "-"))
		return read_descriptor(run, run->input_name, run->input, handle, context);

	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return FAIL_ERRNO(&run->failure, path, "open");

	bool ok = read_descriptor(run, path, fd, handle, context);

	close(fd);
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

bool invocation_plan(struct invocation *run)
{
	struct plan *plan = &run->release.plan;

	if (!invocation_read_inputs(run, release_add_chunk, &run->release) ||
	    !release_read(&run->release, &run->failure))
		return false;
	plan_correct_release(plan);
	plan_finish(plan);
	invocation_report_leftovers(run, plan, plan->steps.len);
	return true;
}

void invocation_report_leftovers(struct invocation *run, struct plan *plan, size_t resources)
{
	if (!resources) {
		plan_report(plan, (struct finding){ FINDING_NO_RESOURCES, SEVERITY_WARNING,
						    .text = "the input has no resources, and "
							    "syncing that would prune the app" });
		return;
	}
	VEC_EACH(rule, &run->config.rules)
		if (!run->options.as_is && matcher_is_unused(&run->matcher, rule))
			plan_report(
				plan,
				(struct finding){
					FINDING_UNUSED_RULE, SEVERITY_WARNING, .rule = rule,
					.at = rule->at,
					.text = rule->protect_backups == ANSWER_YES
							? "this rule matches no Velero Schedule or "
							  "ArangoDeployment, so it protects nothing"
							: "this rule matches no resource, so it "
							  "does nothing" });
}

enum status invocation_judge(struct invocation *run, size_t warnings, size_t errors)
{
	if (!errors && !(warnings && run->options.is_strict))
		return STATUS_DONE;
	failure_set(&run->failure, NOWHERE, "stopped by ");
	format_count(&run->failure.message, errors ? errors : warnings,
		     errors ? "error" : "warning");
	buf_puts(&run->failure.message, errors ? "" : " (--strict)");
	return run->options.is_strict ? STATUS_FINDINGS : STATUS_FAILED;
}

void invocation_free(struct invocation *run)
{
	release_free(&run->release);
	matcher_free(&run->matcher);
	config_free(&run->config);
	arena_free(&run->arena);
	buf_free(&run->failure.message);
	log_close(&run->log);
	options_free(&run->options);
}
