/* Sets a run up from the settings, the requests and the config, and frees it. */
#include "app/ignored_keys.h"
#include "engines/engines.h"
#include "run/function.h"
#include "run/steps.h"

static enum operation choose_operation(const struct run *run, const struct plan_options *options)
{
	int given = run->settings.operation;

	if (options->engine->reach == REACH_NOTHING)
		return OPERATION_ANY;
	if (!given && run->opted_in)
		given = run->opted_in->opt_in.operation;

	enum operation chosen = given ? (enum operation)(given - 1) : options->config->operation;
	bool can_add_gates = !options->engine->instead_of_detect && !run->settings.streams &&
			     !run->settings.edits_chart;

	return chosen == OPERATION_AUTO && !can_add_gates ? OPERATION_ANY : chosen;
}

static bool check_options(const struct run *run, const struct plan_options *options,
			  struct failure *failure)
{
	if (run->settings.streams && options->matcher->watches_needs)
		return FAIL(failure, NOWHERE,
			    "--stream does not go with \"watch: needs\", which needs the whole "
			    "release");
	/* Helm has accepted the name of an app. */
	if (options->release && !run->opted_in &&
	    !is_dns_name(options->release, LONGEST_RELEASE_NAME))
		return FAIL(failure, NOWHERE,
			    "\"%s\" is not a release's name: that has at most %d lower-case "
			    "letters, digits, dashes and dots",
			    options->release, LONGEST_RELEASE_NAME);
	return options->operation != OPERATION_DETECT || !run->settings.streams ||
	       FAIL(failure, NOWHERE,
		    "--stream does not go with the operation detect, which needs the whole "
		    "release");
}

/* Gives the run's plan its options. `config` is the run's own, or that of the layers. */
static bool configure(struct run *run, const struct config *config, struct failure *failure)
{
	const struct run_settings *settings = &run->settings;
	struct plan_options *options = &run->release.plan.options;
	int strict = run->opted_in ? run->opted_in->opt_in.strict : ANSWER_UNSET;

	options->config = config;
	options->matcher = &settings->layers->matcher;
	if (config == options->matcher->config &&
	    same_text(options->namespace, options->matcher->namespace)) {
		matcher_forget_uses(options->matcher);
	} else {
		options->matcher = &run->own_matcher;
		matcher_free(options->matcher);
		matcher_init(options->matcher, config, options->namespace);
	}
	options->engine = settings->engine;
	if (!options->engine)
		options->engine = config->engine && !run->opted_in ? engine_named(config->engine)
								   : &engine_argocd;
	options->operation = choose_operation(run, options);
	if (options->operation == OPERATION_DETECT && options->engine->instead_of_detect) {
		options->operation = OPERATION_ANY;
		/* One config may serve Helm as well as Argo CD. */
		run->lacks_detect = settings->operation || !options->engine->keeps_helm_hooks;
	}
	run->is_strict = strict ? strict == ANSWER_YES : config->is_strict;
	/* An app's own "strict" is for the wrapper, which is asked in a run of its own. */
	if (run->opted_in && settings->purpose != PURPOSE_REPO_SERVER)
		run->is_strict = false;
	run->is_strict |= settings->is_strict;
	return check_options(run, options, failure);
}

static const char *first_given(const char *first, const char *second, const char *third)
{
	second = second ? second : third;
	return first ? first : second;
}

static enum comparison choose_comparison(enum purpose purpose, const struct request *request)
{
	if (purpose == PURPOSE_REPO_SERVER)
		return BY_HOOK_SECRETS;
	if (request->type != REQUEST_FILES || request->has_second_files)
		return BY_WHOLE_RENDER;
	return purpose == PURPOSE_COMPONENT ? BY_FINAL_GUESS : BY_GUESS;
}

static bool take_opt_in(struct run *run, struct failure *failure)
{
	const struct opt_in *opt_in = &run->opted_in->opt_in;
	const struct config *admins = &run->settings.layers->all;
	struct config *own = &run->own_config;

	if (!ignored_keys_read(opt_in->ignored_keys, &run->kept_keys, &run->release.plan.arena,
			       failure) ||
	    !layers_derive(run->settings.layers, run->opted_in, own, failure))
		return false;
	if (run->settings.purpose == PURPOSE_REPO_SERVER) {
		run->settings.emptiness = opt_in->emptiness;
		run->release.plan.options.app = opt_in->ignored_keys ? &run->kept_keys : NULL;
		return true;
	}
	if (opt_in->emptiness == EMPTY_IS_MEANT)
		run->settings.emptiness = EMPTY_IS_MEANT;
	/* What the user says of their Argo CD is true of every app. */
	if (!own->argocd_version)
		own->argocd_version = admins->argocd_version;
	if (!own->tracking)
		own->tracking = admins->tracking;
	if (!own->diffs_on_server)
		own->diffs_on_server = admins->diffs_on_server;
	return true;
}

bool run_prepare(struct run *run, const struct run_settings *settings, request_list requests,
		 struct failure *failure)
{
	static const struct app_spec unknown = { 0 };
	const struct app_spec *app = settings->app ? settings->app : &unknown;

	*run = (struct run){ .settings = *settings };
	VEC_EACH(request, &requests)
		if (!run->opted_in && request->opt_in.is_on)
			run->opted_in = request;

	const struct request *first = run->opted_in ? run->opted_in : requests.items;
	struct plan_options options = {
		.namespace = first_given(settings->namespace, first->namespace, app->namespace),
		.release = first_given(settings->release, first->release, app->release),
		.app = settings->app ? &app->settings : NULL,
		.comparison = choose_comparison(settings->purpose, first),
		.is_post_renderer = settings->purpose == PURPOSE_POST_RENDERER,
		.is_openshift = settings->is_for_openshift || first->is_for_openshift,
		.is_rehearsal = settings->streams,
	};

	release_init(&run->release, options);
	if (!run->opted_in)
		return configure(run, &settings->layers->all, failure);
	return take_opt_in(run, failure) && configure(run, &run->own_config, failure);
}

bool run_read_function(struct run *run, struct failure *failure)
{
	struct plan_options *options = &run->release.plan.options;
	struct function_call call = { 0 };

	if (!function_read(&run->release, &run->own_config, &call, failure))
		return false;
	options->release = first_given(options->release, call.release, NULL);
	options->namespace = first_given(options->namespace, call.namespace, NULL);
	return !call.has_config || configure(run, &run->own_config, failure);
}

void run_free(struct run *run)
{
	VEC_EACH(part, &run->parts) {
		run_free(*part);
		free(*part);
	}
	free((void *)run->parts.items);
	free(run->source_ends.items);
	release_free(&run->release);
	release_free(&run->second);
	release_free(&run->install);
	app_settings_free(&run->kept_keys);
	matcher_free(&run->own_matcher);
	config_free(&run->own_config);
}
