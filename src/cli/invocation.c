#include "cli/invocation.h"

#include "base/env.h"
#include "base/file.h"
#include "engines/engines.h"
#include "output/file_names.h"
#include "output/ledger.h"
#include "passes/pipeline.h"
#include "release/function.h"
#include "release/ignored_keys.h"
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
	enum command command = run->options.command;

	if (run->options.given[OPTION_AS_IS] && command != COMMAND_DIFF)
		return &engine_as_is;
	if (run->options.given[OPTION_ENGINE])
		return engine_named(run->options.given[OPTION_ENGINE]);
	if (command == COMMAND_POST_RENDER)
		return &engine_helm;
	if (command == COMMAND_HELM || !options_go_with(OPTION_ENGINE, command) ||
	    !run->config.engine)
		return &engine_argocd;
	return engine_named(run->config.engine);
}

static enum operation choose_operation(const struct invocation *run)
{
	if (run->options.given[OPTION_OPERATION] || choose_engine(run) == &engine_as_is)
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

static enum hook_secrets choose_for_hook_secrets(const struct options *options)
{
	if (options->command == COMMAND_HELM || options->command == COMMAND_CMP)
		return HOOK_SECRETS_COMPARED;
	if (options->command == COMMAND_PATCHES && !options->given[OPTION_FOR])
		return HOOK_SECRETS_REFUSED;
	return HOOK_SECRETS_GUESSED;
}

/* Sets `planning` from the config and the options, with a new matcher. */
static bool configure(struct invocation *run)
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
					       .has_second_render = given[OPTION_SECOND_RENDER],
					       .is_rehearsal = given[OPTION_STREAM] };
	run->planning.allows_empty =
		given[OPTION_ALLOW_EMPTY] && run->options.command == COMMAND_CMP;
	run->planning.has_misnamed_config = run->has_misnamed_config;
	run->planning.setup = run->setup;
	run->planning.hook_secrets = choose_for_hook_secrets(&run->options);
	run->planning.is_check = run->options.command == COMMAND_CHECK;
	run->planning.is_openshift =
		run->is_openshift ||
		str_contains(str_of(getenv("KUBE_API_VERSIONS")), OPENSHIFT_GROUP);
	run->planning.is_post_renderer = run->options.command == COMMAND_POST_RENDER;
	/* Only Helm 4 runs a post-renderer as a plugin. Any other name is that of a plugin around
	 * Helm. */
	run->planning.is_helm_4_plugin = same_text(getenv("HELM_PLUGIN_NAME"), "hook2wave");
	run->planning.is_asked_to_convert = !run->planning.engine->keeps_helm_hooks;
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
	const char *application = run->options.given[OPTION_APP];

	if (application && !invocation_read_application(run, application))
		return false;
	if (!invocation_load_config(run) || !configure(run))
		return false;
	release_init(&run->release, run->planning);
	return true;
}

/* What the admin has set is only a default. */
bool invocation_prepare_for_app(struct invocation *run, const struct rendering *rendering)
{
	const char **given = run->options.given;

	if (rendering->operation) {
		given[OPTION_OPERATION] = "";
		run->options.choice[OPTION_OPERATION] = rendering->operation - 1;
	}
	given[OPTION_RELEASE] = rendering->release;
	given[OPTION_NAMESPACE] = rendering->namespace;
	given[OPTION_ALLOW_EMPTY] = rendering->allows_empty ? "" : NULL;
	run->app = rendering->config;
	run->is_openshift = rendering->is_openshift;
	run->input_name = "<helm template>";
	if (rendering->ignored_keys)
		run->setup = &run->application.spec.setup;
	if (!ignored_keys_read(rendering->ignored_keys, &run->application.spec.setup, &run->arena,
			       &run->failure) ||
	    !invocation_prepare(run))
		return false;
	if (rendering->strict)
		run->config.is_strict = rendering->strict == ANSWER_YES;
	return true;
}

/* The folder would then hold each resource twice, unless it is one that hook2wave wrote. */
static bool is_beside_output(struct invocation *run, const char *path)
{
	const char *given = run->options.given[OPTION_OUTPUT_DIR];
	const char *folder =
		given && !run->options.command ? file_real_path(&run->arena, given) : NULL;
	const char *real = folder ? file_real_path(&run->arena, path) : NULL;

	if (!real || !file_is_within(real, folder) || strchr(real + strlen(folder) + 1, '/'))
		return false;
	return !ledger_is_in(folder, &run->arena) ||
	       !file_name_is_ours(str_of(strrchr(real, '/') + 1));
}

static bool read_file(struct invocation *run, const char *path, chunk_handler handle, void *context)
{
	if (same_text(path, "-"))
		return inputs_read_open(run->input, run->input_name, handle, context,
					&run->failure);
	if (is_beside_output(run, path))
		return FAIL(&run->failure, (struct position){ path, 0, 0 },
			    "this input is in the output folder, which would then hold the app "
			    "twice; move it away");
	if (inputs_read(path, handle, context, &run->failure))
		return true;
	if (!file_exists(path))
		options_suggest_command(&run->options, path, &run->failure);
	return false;
}

static bool read_path(struct invocation *run, const char *path, chunk_handler handle, void *context)
{
	text_list files = { 0 };
	bool ok = inputs_list(path, REFUSE_CHARTS, &run->arena, &files, &run->failure);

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

bool invocation_read_application(struct invocation *run, const char *path)
{
	struct application *app = &run->application;
	const char **given = run->options.given;

	application_init(app);
	if (!invocation_read_file(run, path, &app->file) ||
	    !application_check(app, path, given[OPTION_RELEASE], &run->failure))
		return false;
	if (!given[OPTION_NAMESPACE])
		given[OPTION_NAMESPACE] = app->spec.namespace;
	if (app->spec.release && (!given[OPTION_RELEASE] || app->file.plan.steps.len > 1))
		given[OPTION_RELEASE] = app->spec.release;
	run->setup = &app->spec.setup;
	return true;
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
	if (!configure(run))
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
	/* A report has its own way to say that there are warnings. */
	bool is_strict = run->options.given[OPTION_STRICT] ||
			 (run->config.is_strict && run->options.command != COMMAND_DIFF);

	plan_sort_findings(plan);
	log_findings(&run->log, plan);
	if (!errors && !(warnings && is_strict))
		return STATUS_DONE;
	failure_set(&run->failure, NOWHERE, "stopped by ");
	if (errors) {
		format_count(&run->failure.message, errors, "error");
	} else {
		format_count(&run->failure.message, warnings, "warning");
		buf_puts(&run->failure.message,
			 run->options.given[OPTION_STRICT] ? " (--strict)" : " (strict)");
	}
	return is_strict ? STATUS_FINDINGS : STATUS_FAILED;
}

/* Helm itself decides what an empty result of a post-renderer means. */
bool invocation_accepts_empty(struct invocation *run)
{
	const struct options *options = &run->options;

	return options->given[OPTION_ALLOW_EMPTY] || options->command == COMMAND_POST_RENDER ||
	       FAIL(&run->failure, NOWHERE,
		    "there are no resources, and syncing that would prune the app. Check the "
		    "render "
		    "and the rules, or %s if the app is meant to be empty",
		    options->command == COMMAND_CMP ? "set the parameter \"allow-empty\""
						    : "pass --allow-empty");
}

bool invocation_print(struct invocation *run, struct page *page)
{
	page_flush(page, true);
	buf_free(&page->text);
	errno = page->error;
	return !page->error || FAIL_ERRNO(&run->failure, "<stdout>", "write");
}

bool invocation_copy_section(struct invocation *run, const struct page *sections, uint64_t start,
			     uint64_t end, struct page *page)
{
	enum { PIECE = 65536 };

	errno = sections->error;
	if (errno)
		return FAIL_ERRNO(&run->failure, file_temp_folder(),
				  "write a temporary file (see TMPDIR)");
	for (uint64_t at = start; at < end; at += PIECE) {
		if (!file_read_at(sections->fd, at, end - at < PIECE ? (size_t)(end - at) : PIECE,
				  &page->text))
			return FAIL_ERRNO(&run->failure, NULL, "read a temporary file");
		page_flush(page, false);
	}
	return true;
}

void invocation_free(struct invocation *run)
{
	release_free(&run->release);
	release_free(&run->second_render);
	release_free(&run->install_render);
	application_free(&run->application);
	matcher_free(&run->matcher);
	config_free(&run->config);
	arena_free(&run->arena);
	buf_free(&run->failure.message);
	log_close(&run->log);
	options_free(&run->options);
}
