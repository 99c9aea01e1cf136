/* What a command plans: its files, or the sources of its Application. */
#include "release/inputs.h"
#include "app/sources.h"
#include "base/file.h"
#include "cli/invocation.h"
#include "output/file_names.h"
#include "output/ledger.h"

static const char *output_folder(struct invocation *call)
{
	const char *given = call->options.given[OPTION_OUTPUT_DIR];

	return given && call->options.command == COMMAND_REWRITE
		       ? file_real_path(&call->arena, given)
		       : NULL;
}

/* The folder would then hold each resource twice, unless it is one that hook2wave wrote. */
static bool is_beside_output(struct invocation *call, const char *path)
{
	const char *folder = output_folder(call);
	const char *real = folder ? file_real_path(&call->arena, path) : NULL;

	if (!real || !file_is_within(real, folder) || strchr(real + strlen(folder) + 1, '/'))
		return false;
	return !ledger_is_in(folder, &call->arena) ||
	       !file_name_is_ours(str_of(strrchr(real, '/') + 1));
}

static bool list_files(struct invocation *call, struct texts paths, struct texts *files)
{
	text_list all = { 0 };
	bool ok = true;

	VEC_EACH(path, &paths)
		ok = ok && inputs_list(*path, REFUSE_CHARTS, &call->arena, &all, &call->failure);
	VEC_EACH(file, &all)
		if (ok && is_beside_output(call, *file))
			ok = FAIL(
				&call->failure, (struct position){ *file, 0, 0 },
				"this input is in the output folder, which would then hold the app "
				"twice; move it away");
	ARENA_TAKE_VEC(&call->arena, files, &all);
	return ok;
}

const struct request *invocation_opted_in(const struct invocation *call)
{
	VEC_EACH(source, &call->sources)
		if (source->opt_in.is_on)
			return source;
	return NULL;
}

bool invocation_request(struct invocation *call, struct texts paths, struct request *request)
{
	const struct request *source = invocation_opted_in(call);

	*request = (struct request){ .type = REQUEST_FILES };
	if (source) {
		request->opt_in = source->opt_in;
		request->repository = source->repository;
	}
	return list_files(call, paths, &request->files);
}

bool invocation_request_files(struct invocation *call)
{
	const char *const *second = &call->options.given[OPTION_SECOND_RENDER];
	text_list *paths = &call->options.files;
	struct request request;

	if (!paths->len)
		VEC_PUSH(paths, "-");
	if (!invocation_request(call, (struct texts){ paths->items, paths->len }, &request) ||
	    !list_files(call, (struct texts){ second, *second != NULL }, &request.second_files))
		return false;
	request.has_second_files = *second;
	VEC_PUSH(&call->requests, request);
	return true;
}

/* Whoever gives the render by hand may give the config too. */
static bool peek_at_sources(struct invocation *call)
{
	const char *unread;

	if (!app_sources_peek(call->application.body, &call->arena, &call->sources, &unread,
			      &call->failure))
		return false;
	VEC_EACH(source, &call->sources)
		if (call->layers.path)
			source->opt_in.config = NULL;
	if (unread && !call->layers.path)
		log_note(&call->log,
			 arena_printf(&call->arena,
				      "the app's config \"%s\" is not under the current folder, so "
				      "it is not read; pass --repo or --config",
				      unread));
	return true;
}

static bool read_sources(struct invocation *call)
{
	struct surroundings where = { &call->workspace, &call->fleet.installation };
	const char *const *given = call->options.given;

	if (!invocation_open_workspace(call))
		return false;
	if (!app_sources_read(call->application.deployed, where, &call->arena, &call->sources,
			      &call->failure)) {
		if (!call->failure.at.file)
			call->failure.at = yaml_position(call->application.deployed);
		return false;
	}
	VEC_EACH(source, &call->sources) {
		if (same_text(source->repository.folder, output_folder(call)))
			return FAIL(&call->failure, yaml_position(call->application.deployed),
				    "this Application's source is the output folder, so nothing "
				    "new would be rendered; pass --app an Application whose source "
				    "is the chart");
		if (source->inexact && call->options.command == COMMAND_REWRITE)
			return FAIL(
				&call->failure, yaml_position(call->application.deployed),
				"this app cannot be rendered exactly as Argo CD would, since %s",
				source->inexact);
		if (call->options.command == COMMAND_PATCHES)
			source->own_component = str_of(given[OPTION_OUTPUT_DIR]).ptr;
		if (source->opt_in.is_on && source->opt_in.config && given[OPTION_CONFIG])
			log_note(&call->log,
				 "the app has a config of its own, which takes the place of "
				 "--config, as under Argo CD; --base-config goes beneath both");
	}
	return true;
}

bool invocation_open_app(struct invocation *call)
{
	if (!call->settings.app)
		return true;
	return call->options.given[OPTION_REPO] ? read_sources(call) : peek_at_sources(call);
}

bool invocation_takes_app_as_deployed(const struct invocation *call)
{
	const struct options *options = &call->options;

	return call->settings.app && !options->given[OPTION_ENGINE] &&
	       !options->given[OPTION_OPERATION] && !options->given[OPTION_AS_IS] &&
	       !options->shorthands.len;
}

bool invocation_plan(struct invocation *call)
{
	bool renders = call->options.given[OPTION_REPO];
	bool ok = invocation_open_app(call) &&
		  (renders || call->requests.len || invocation_request_files(call)) &&
		  run_plan(&call->run, &call->settings, renders ? call->sources : call->requests,
			   &call->failure);

	invocation_close_workspace(call);
	return ok;
}
