#include "release/application.h"

#include "engines/engines.h"
#include "plan/correct.h"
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

static void edit(struct application *app, struct edit edit)
{
	edit.path = plan_say(&app->file.plan, "%s%s", app->body_path, edit.path);
	plan_add_edit(&app->file.plan, app->step, edit);
}

static void ignore_fields(struct application *app, const struct finding *cause,
			  const struct remedy_part *part, struct table *added, settings *list)
{
	struct arena *arena = &app->file.plan.arena;
	const struct step *step = part->step;
	struct buf pointers = { 0 }, text = { 0 }, json = { 0 };

	for (struct str rest = str_of(part->pointers), pointer; str_split(&rest, '\n', &pointer);) {
		if (setup_ignores(&app->spec.setup, step, pointer) ||
		    !table_add(added, key_and(step_identity(step, step_name(step)), pointer)))
			continue;
		buf_puts(&text, pointers.len ? ", " : "ignoreDifferences for ");
		buf_add(&text, pointer);
		buf_join(&pointers, "\n", pointer);
	}
	if (pointers.len) {
		if (step != cause->step)
			buf_printf(&text, " of %s/%s", STEP_ARG(step));
		setup_write_entry(&json, step, buf_str(&pointers));
		edit(app, (struct edit){ EDIT_APPEND, "spec", "ignoreDifferences",
					 arena_take(arena, &json) });
		VEC_PUSH(list, (struct setting){ cause, .text = arena_take(arena, &text) });
	}
	buf_free(&pointers);
}

static void diff_on_client(struct application *app, const struct finding *cause, settings *list)
{
	struct setting setting = { cause,
				   "the annotation " ARGO_COMPARE_OPTIONS ": ServerSideDiff=false",
				   .is_refused = app->spec.setup.diffs_on_server == ANSWER_YES };
	struct buf options = { 0 };

	VEC_PUSH(list, setting);
	if (setting.is_refused)
		return;
	buf_add(&options,
		yaml_string(yaml_get(yaml_dig(app->body, ANNOTATIONS), ARGO_COMPARE_OPTIONS)));
	options_merge(&options, "ServerSideDiff=false");
	edit(app,
	     (struct edit){ *app->body_path ? EDIT_TEXT : EDIT_OPTION, ANNOTATIONS,
			    ARGO_COMPARE_OPTIONS, arena_take(&app->file.plan.arena, &options) });
}

static void turn_on(struct application *app, const char *option, const char *reason, settings *list)
{
	struct arena *arena = &app->file.plan.arena;
	const char *start = arena_printf(arena, "%s=", option);
	struct setting setting = { .text = arena_printf(arena, "%strue, %s", start, reason) };

	YAML_EACH_ITEM(item, yaml_dig(app->body, "spec.syncPolicy.syncOptions")) {
		if (str_starts(yaml_text(item), start) && str_ends(yaml_text(item), "=true"))
			return;
		setting.is_refused |= str_starts(yaml_text(item), start);
	}
	VEC_PUSH(list, setting);
	if (setting.is_refused)
		return;
	edit(app, (struct edit){ EDIT_APPEND, "spec.syncPolicy", "syncOptions",
				 arena_printf(arena, "\"%strue\"", start) });
}

settings application_merge(struct application *app, const struct plan *plan)
{
	const struct finding *needs_client_diff = NULL;
	struct table added = { 0 };
	settings list = { 0 };
	bool ignores = false;

	VEC_EACH(finding, &plan->findings) {
		if (!finding_is_for_application(finding))
			continue;
		/* Server-side diff tries the update, ignored fields and all. */
		if (!needs_client_diff && (finding->id == FINDING_SERVER_SIDE_DIFF ||
					   finding->id == FINDING_VERSIONED_CLAIM))
			needs_client_diff = finding;
		if (finding->remedy.type != REMEDY_IGNORE_DIFFERENCES)
			continue;

		struct remedy_part own = { finding->step, finding->remedy.pointers,
					   finding->remedy.also };

		ignores = true;
		for (const struct remedy_part *part = &own; part; part = part->next)
			ignore_fields(app, finding, part, &added, &list);
	}
	if (ignores)
		turn_on(app, "RespectIgnoreDifferences",
			"so that a sync leaves the ignored fields alone", &list);
	if (plan->options.config->prune_last == PRUNE_LAST_APPLICATION)
		turn_on(app, "PruneLast", "as the config's \"pruneLast: application\" says", &list);
	if (needs_client_diff && setup_diffs_on_server(&app->spec.setup, plan->options.config))
		diff_on_client(app, needs_client_diff, &list);
	table_free(&added);
	return list;
}

void application_free(struct application *app)
{
	setup_free(&app->spec.setup);
	step_reader_free(&app->reader);
	release_free(&app->file);
	matcher_free(&app->matcher);
}
