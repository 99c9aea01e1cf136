#include "release/application.h"

#include "base/escape.h"
#include "engines/engines.h"
#include "plan/correct.h"
#include "yaml/scalar.h"

#include <fnmatch.h>

void application_init(struct application *app)
{
	matcher_init(&app->matcher, &app->no_rules, NULL);
	release_init(&app->file, (struct plan_options){ &app->no_rules, &app->matcher,
							.engine = &engine_argocd });
	app->reader.release = &app->file;
}

static const char *name_at(struct application *app, struct yaml node, size_t longest)
{
	const char *name = yaml_keep(node, &app->file.plan.arena);

	return name && is_dns_name(name, longest) ? name : NULL;
}

static struct yaml release_in(struct yaml source)
{
	YAML_EACH_ITEM(parameter, yaml_dig(source, "plugin.parameters"))
		if (str_is(yaml_text(yaml_get(parameter, "name")), "release-name"))
			return yaml_get(parameter, "string");
	return yaml_dig(source, "helm.releaseName");
}

static void read_names(struct application *app, struct yaml body)
{
	struct yaml release = release_in(yaml_get(app->spec, "source"));

	YAML_EACH_ITEM(source, yaml_get(app->spec, "sources"))
		release = release.doc ? release : release_in(source);
	app->release = name_at(app, release.doc ? release : yaml_dig(body, "metadata.name"),
			       LONGEST_RELEASE_NAME);
	app->namespace =
		name_at(app, yaml_dig(app->spec, "destination.namespace"), LONGEST_NAMESPACE);
}

static bool expect(struct yaml spec, const char *path, enum yaml_kind kind, struct failure *failure)
{
	struct yaml node = yaml_dig(spec, path);

	return yaml_kind(node) == kind || yaml_type(node) == TYPE_NULL ||
	       FAIL(failure, yaml_position(node), "%s must be a %s", path,
		    kind == YAML_MAPPING ? "mapping" : "list");
}

bool application_check(struct application *app, const char *path, struct failure *failure)
{
	const struct plan *plan = &app->file.plan;
	struct yaml body;

	if (plan->steps.len != 1 || plan->strays.len)
		return FAIL(failure, (struct position){ path, 0, 0 },
			    "this must hold one Application or ApplicationSet, and nothing else");

	const struct step *step = plan->steps.items[0];
	bool is_set = step_is(step, (struct kind){ "argoproj.io", "ApplicationSet" });

	if (!is_set && !step_is(step, (struct kind){ "argoproj.io", "Application" }))
		return FAIL(failure, step->resource->at,
			    "this is not an Application or ApplicationSet of argoproj.io; that "
			    "comes first, and then the render");
	if (!step_reader_read(&app->reader, step, &body, failure))
		return false;
	body = is_set ? yaml_dig(body, "spec.template") : body;
	app->spec = yaml_get(body, "spec");
	app->spec_path = is_set ? "spec.template.spec" : "spec";
	if (yaml_kind(app->spec) != YAML_MAPPING)
		return FAIL(failure, step->resource->at, "this has no %s", app->spec_path);
	read_names(app, body);
	return expect(app->spec, "ignoreDifferences", YAML_SEQUENCE, failure) &&
	       expect(app->spec, "syncPolicy", YAML_MAPPING, failure) &&
	       expect(app->spec, "syncPolicy.syncOptions", YAML_SEQUENCE, failure);
}

static bool glob_fits(struct yaml glob, const char *text, struct arena *arena)
{
	return !fnmatch(arena_text(arena, yaml_text(glob)), text, 0);
}

static bool is_open_or(struct yaml node, const char *text)
{
	return !yaml_text(node).len || str_is(yaml_text(node), text);
}

static bool is_ignored(struct application *app, const struct step *step, struct str pointer)
{
	struct arena *arena = &app->file.plan.arena;

	YAML_EACH_ITEM(entry, yaml_get(app->spec, "ignoreDifferences")) {
		if (!is_open_or(yaml_get(entry, "name"), step_name(step)) ||
		    !is_open_or(yaml_get(entry, "namespace"), step->namespace) ||
		    !glob_fits(yaml_get(entry, "group"), step->resource->kind.group, arena) ||
		    !glob_fits(yaml_get(entry, "kind"), step->resource->kind.name, arena))
			continue;
		YAML_EACH_ITEM(item, yaml_get(entry, "jsonPointers")) {
			struct str above = yaml_text(item);

			if (above.len && above.len <= pointer.len &&
			    str_equal(above, str_slice(pointer, 0, above.len)) &&
			    (above.len == pointer.len || pointer.ptr[above.len] == '/'))
				return true;
		}
	}
	return false;
}

static void append(struct application *app, const char *parent, const char *key, struct buf *json)
{
	struct plan *plan = &app->file.plan;

	plan_add_edit(plan, plan->steps.items[0],
		      (struct edit){ EDIT_APPEND,
				     arena_printf(&plan->arena, "%s%s", app->spec_path, parent),
				     key, arena_take(&plan->arena, json) });
}

static void add_member(struct buf *json, const char *key, const char *value)
{
	buf_printf(json, "\"%s\": ", key);
	escape_quoted(json, str_of(value));
	buf_puts(json, ", ");
}

static void ignore_fields(struct application *app, const struct finding *finding,
			  struct table *added, settings *list)
{
	const struct step *step = finding->step;
	struct buf pointers = { 0 }, named = { 0 }, json = { 0 };

	for (struct str rest = str_of(finding->remedy.pointers), pointer;
	     str_split(&rest, '\n', &pointer);) {
		if (is_ignored(app, step, pointer) ||
		    !table_add(added, key_and(step_identity(step, step_name(step)), pointer)))
			continue;
		buf_puts(&pointers, pointers.len ? ", " : "");
		escape_quoted(&pointers, pointer);
		buf_join(&named, ", ", pointer);
	}
	if (pointers.len) {
		buf_putc(&json, '{');
		add_member(&json, "group", step->resource->kind.group);
		add_member(&json, "kind", step->resource->kind.name);
		add_member(&json, "name", step_name(step));
		if (*step->namespace && !same_text(step->namespace, app->namespace) &&
		    step->resource->namespace)
			add_member(&json, "namespace", step->namespace);
		buf_printf(&json, "\"jsonPointers\": [%s]}", buf_text(&pointers));
		append(app, "", "ignoreDifferences", &json);
		VEC_PUSH(list,
			 (struct setting){ finding, .text = arena_printf(&app->file.plan.arena,
									 "ignoreDifferences for %s",
									 buf_text(&named)) });
	}
	buf_free(&pointers);
	buf_free(&named);
}

static void turn_on(struct application *app, const char *option, const char *reason, settings *list)
{
	struct arena *arena = &app->file.plan.arena;
	const char *start = arena_printf(arena, "%s=", option);
	struct setting setting = { .text = arena_printf(arena, "%strue, %s", start, reason) };
	struct buf json = { 0 };

	YAML_EACH_ITEM(item, yaml_dig(app->spec, "syncPolicy.syncOptions")) {
		if (str_starts(yaml_text(item), start) && str_ends(yaml_text(item), "=true"))
			return;
		setting.is_refused |= str_starts(yaml_text(item), start);
	}
	VEC_PUSH(list, setting);
	if (setting.is_refused)
		return;
	buf_printf(&json, "\"%strue\"", start);
	append(app, ".syncPolicy", "syncOptions", &json);
}

/* Ignoring a Secret also stops a change that is wanted, so a guess is not enough. */
static bool asks_to_ignore(const struct finding *finding)
{
	return finding->remedy.type == REMEDY_IGNORE_DIFFERENCES && !finding->is_corrected &&
	       step_is_tracked(finding->step) &&
	       !(step_is(finding->step, KIND_SECRET) && finding->severity == SEVERITY_NOTE);
}

settings application_merge(struct application *app, const struct plan *plan)
{
	bool ignores = false, prunes_early = plan->options.config->app_prunes_last;
	struct table added = { 0 };
	settings list = { 0 };

	VEC_EACH(finding, &plan->findings) {
		prunes_early |= finding->id == FINDING_PRUNE_ORDER;
		ignores |= asks_to_ignore(finding);
		if (asks_to_ignore(finding))
			ignore_fields(app, finding, &added, &list);
	}
	if (ignores)
		turn_on(app, "RespectIgnoreDifferences",
			"so that a sync leaves the ignored fields alone", &list);
	if (prunes_early)
		turn_on(app, "PruneLast", "so that nothing is pruned before the tasks have run",
			&list);
	table_free(&added);
	return list;
}

void application_free(struct application *app)
{
	step_reader_free(&app->reader);
	release_free(&app->file);
	matcher_free(&app->matcher);
}
