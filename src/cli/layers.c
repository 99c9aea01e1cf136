/* The config's layers: built in, the base, the file, an Application's inline text, and options. */
#include "base/env.h"
#include "cli/invocation.h"

#include <sys/stat.h>

static const char *option_or_variable(const struct invocation *run, enum option option,
				      const char *variable)
{
	return run->options.given[option] ? run->options.given[option] : env_or(variable, NULL);
}

static bool load_file(struct invocation *run, struct config *config, const char *path)
{
	return !path || config_load_file(config, path, &run->failure);
}

/* The admin's image holds even if the app's config takes the place of the admin's. */
static bool lock_gate_image(struct invocation *run, const char *replaced)
{
	struct config unused = { 0 };
	bool ok = load_file(run, &unused, replaced);

	if (unused.gate_image)
		run->config.gate_image = arena_text(&run->config.arena, str_of(unused.gate_image));
	run->config.locks_gate_image = unused.sets_gate_image || run->config.sets_gate_image;
	/* Its place is a name in the other config. */
	if (!ok && run->failure.at.file)
		run->failure.at.file = arena_text(&run->arena, str_of(run->failure.at.file));
	config_free(&unused);
	return ok;
}

static bool load_for_app(struct invocation *run, const char *admins)
{
	const struct app_config *app = &run->app;

	if (!load_file(run, &run->config, app->path ? NULL : admins) ||
	    !lock_gate_image(run, app->path ? admins : NULL))
		return false;
	run->config.root = app->root;
	return load_file(run, &run->config, app->path) &&
	       (!app->text ||
		config_load_text(&run->config, str_of(app->text), app->text_name, &run->failure));
}

bool invocation_load_config(struct invocation *run)
{
	const char *path = option_or_variable(run, OPTION_CONFIG, "HOOK2WAVE_CONFIG");
	struct stat status;

	/* lstat(), so that a broken link is an error rather than no config. */
	if (!path && !run->app.root && !lstat(CONFIG_FILE_NAME, &status))
		path = CONFIG_FILE_NAME;

	run->has_misnamed_config = !path && !run->app.path && !lstat(MISNAMED_CONFIG, &status);

	bool ok = config_load_defaults(&run->config, &run->failure) &&
		  load_file(run, &run->config,
			    option_or_variable(run, OPTION_BASE_CONFIG, "HOOK2WAVE_BASE_CONFIG")) &&
		  (run->app.root ? load_for_app(run, path) : load_file(run, &run->config, path));

	VEC_EACH(shorthand, &run->options.shorthands)
		ok = ok &&
		     (shorthand->option == OPTION_STRIP ? config_add_strip : config_add_annotate)(
			     &run->config, shorthand->argument, &run->failure);
	return ok;
}
