#include "release/application.h"

#include "engines/engines.h"
#include "yaml/scalar.h"

void application_init(struct application *app)
{
	matcher_init(&app->matcher, &app->no_rules, NULL);
	release_init(&app->file, (struct plan_options){ &app->no_rules, &app->matcher,
							.engine = &engine_argocd });
	app->reader.release = &app->file;
}

static bool is_set(const struct step *step)
{
	return step_is(step, (struct kind){ "argoproj.io", "ApplicationSet" });
}

static bool is_application(const struct step *step)
{
	return is_set(step) || step_is(step, (struct kind){ "argoproj.io", "Application" });
}

static bool read_step(struct application *app, const struct step *step, struct failure *failure)
{
	if (!step_reader_read(&app->reader, step, &app->body, failure))
		return false;
	app->step = step;
	app->body_path = is_set(step) ? "spec.template." : "";
	if (is_set(step))
		app->body = yaml_dig(app->body, "spec.template");
	if (yaml_kind(yaml_get(app->body, "spec")) != YAML_MAPPING)
		return FAIL(failure, step->resource->at, "this has no %sspec", app->body_path);
	setup_free(&app->spec.setup);
	return app_spec_read(app->body, &app->file.plan.arena, &app->spec, failure);
}

static bool choose(struct application *app, const step_list *all, const char *name,
		   struct failure *failure)
{
	const struct step *chosen = NULL;
	size_t fitting = 0;

	EACH_IN(step, all) {
		if (!read_step(app, step, failure))
			return false;
		if (same_text(step->resource->name, name) || same_text(app->spec.release, name)) {
			chosen = step;
			fitting++;
		}
	}
	if (!name)
		return FAIL(failure, all->items[1]->resource->at,
			    "this file has %zu Applications; name one with --release NAME",
			    all->len);
	if (fitting != 1)
		return FAIL(failure, all->items[0]->resource->at,
			    "%zu of this file's Applications are named \"%s\", or have that "
			    "release's name",
			    fitting, name);
	return read_step(app, chosen, failure);
}

bool application_check(struct application *app, const char *path, const char *name,
		       struct failure *failure)
{
	const struct plan *plan = &app->file.plan;
	step_list all = { 0 };
	bool ok;

	EACH_IN(step, &plan->steps)
		if (is_application(step))
			VEC_PUSH(&all, step);
	if (plan->strays.len)
		ok = FAIL(failure, plan->strays.items[0], "this is not a Kubernetes resource");
	else if (!all.len)
		ok = FAIL(failure,
			  plan->steps.len ? plan->steps.items[0]->resource->at
					  : (struct position){ path, 0, 0 },
			  "this is not an Application or ApplicationSet of argoproj.io; that comes "
			  "first, and then the render");
	else if (all.len == 1)
		ok = read_step(app, all.items[0], failure);
	else
		ok = choose(app, &all, name, failure);
	free(all.items);
	return ok;
}

void application_free(struct application *app)
{
	setup_free(&app->spec.setup);
	step_reader_free(&app->reader);
	release_free(&app->file);
	matcher_free(&app->matcher);
}
