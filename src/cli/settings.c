/* What the options and the environment mean to the driver. */
#include "base/env.h"
#include "base/file.h"
#include "cli/invocation.h"
#include "engines/engines.h"

/* A plugin knows who called it, and a config shared with other uses must not overrule that. */
static const struct engine *engine_of(const struct options *options)
{
	if (options->given[OPTION_AS_IS] && options->command != COMMAND_DIFF)
		return &engine_as_is;
	if (options->given[OPTION_ENGINE])
		return engine_named(options->given[OPTION_ENGINE]);
	if (options->command == COMMAND_POST_RENDER)
		return &engine_helm;
	if (options->command == COMMAND_HELM || !options_go_with(OPTION_ENGINE, options->command))
		return &engine_argocd;
	return NULL;
}

static const char *given_or_variable(const char *given, const char *variable)
{
	return given ? given : env_or(variable, NULL);
}

static bool load_layers(struct invocation *call)
{
	const char *const *given = call->options.given;
	const struct app_spec *app = call->settings.app;
	struct layers *layers = &call->layers;

	layers->base_path = given_or_variable(given[OPTION_BASE_CONFIG], "HOOK2WAVE_BASE_CONFIG");
	layers->path = given_or_variable(given[OPTION_CONFIG], "HOOK2WAVE_CONFIG");
	/* Under Argo CD the current folder is the app's, and so is a config there. */
	if (!layers->path && call->settings.purpose != PURPOSE_REPO_SERVER &&
	    file_is_listed(CONFIG_FILE_NAME))
		layers->path = CONFIG_FILE_NAME;
	layers->shorthands = call->options.shorthands;
	return layers_load(layers, app ? app->namespace : given[OPTION_NAMESPACE], &call->failure);
}

bool invocation_prepare(struct invocation *call)
{
	const struct options *options = &call->options;
	const char *const *given = options->given;
	bool needs_resources = !given[OPTION_ALLOW_EMPTY] && (options->command == COMMAND_REWRITE ||
							      options->command == COMMAND_CHECK ||
							      options->command == COMMAND_EXPLAIN);
	bool commits = options->command == COMMAND_REWRITE && !given[OPTION_ALLOW_SECRETS];

	call->settings = (struct run_settings){
		given[OPTION_FOR] ? PURPOSE_OUTPUT : command_types[options->command].purpose,
		&call->layers,
		.engine = engine_of(options),
		given[OPTION_OPERATION] ? 1 + options->choice[OPTION_OPERATION] : 0,
		given[OPTION_NAMESPACE],
		given[OPTION_RELEASE],
		.emptiness = needs_resources ? EMPTY_IS_REFUSED : EMPTY_IS_WARNED_OF,
		commits ? given[OPTION_OUTPUT_DIR] : NULL,
		.edits_chart = given[OPTION_FOR],
		.is_strict = given[OPTION_STRICT],
		.streams = given[OPTION_STREAM],
		.is_for_openshift =
			str_contains(str_of(getenv("KUBE_API_VERSIONS")), OPENSHIFT_GROUP),
		/* Helm 3 has no such plugins. Another name is that of a plugin around Helm. */
		.is_helm_4_plugin = same_text(getenv("HELM_PLUGIN_NAME"), "hook2wave"),
	};
	if (!given[OPTION_APP])
		return load_layers(call);
	call->settings.app = &call->application.spec;
	/* The config has a say in how a fleet is rendered. */
	if (given[OPTION_REPO]) {
		call->settings.release = NULL;
		return load_layers(call) && invocation_find_app(call);
	}
	if (!application_load(&call->application, given[OPTION_APP], &call->failure) ||
	    !application_choose(&call->application, given[OPTION_RELEASE], false, &call->failure))
		return false;
	/* It has only picked the app, whose release may have another name. */
	if (call->application.is_one_of_several && call->application.spec.release)
		call->settings.release = NULL;
	return load_layers(call);
}
