#include "app/ignored_keys.h"

#include "app/source.h"
#include "base/escape.h"
#include "yaml/scalar.h"

/* Where a source has its parameters, and how it spells ours. */
static const struct route {
	const char *holder, *name, *value_key;
} wrapper = { "helm", "hook2wave.ignoredKeys", "value" },
  plugin = { "plugin", "ignored-keys", "string" };

static const char *list_keys(struct application *app, const struct plan *plan)
{
	struct buf keys = { 0 }, paths = { 0 };

	EACH_IN(step, &plan->steps) {
		if (!step_is(step, KIND_SECRET) || !step_is_former_hook(step))
			continue;
		VEC_EACH(key, &step->resource->evidence->keys) {
			paths.len = 0;
			data_key_add_paths(&paths, str_of(key->field), str_of(key->name));
			if (app_settings_ignores_all(&app->spec.settings, step, buf_text(&paths)))
				buf_join_printf(&keys, " ", "%s/%s", step_name(step), key->name);
		}
	}
	buf_free(&paths);
	return arena_take(&app->arena, &keys);
}

/* Returns whether anything changes. */
static bool set_parameter(struct yaml source, struct change *change, const struct route *route,
			  const char *keys, struct arena *arena)
{
	struct buf json = { 0 };
	size_t index = 0;

	change = change_inside(change_inside(change, route->holder), "parameters");
	YAML_EACH_ITEM(parameter, yaml_get(yaml_get(source, route->holder), "parameters")) {
		if (str_is(yaml_string(yaml_get(parameter, "name")), route->name)) {
			change_set(change_inside_item(change, index), route->value_key, keys);
			return !str_is(yaml_string(yaml_get(parameter, route->value_key)), keys);
		}
		index++;
	}
	if (!*keys)
		return false;
	buf_printf(&json, "{\"name\": \"%s\", \"%s\": ", route->name, route->value_key);
	escape_quoted(&json, str_of(keys));
	buf_putc(&json, '}');
	change_append(change, arena_take(arena, &json), true);
	return true;
}

static void write_source(struct application *app, const struct request *request, const char *keys,
			 additions *list)
{
	const struct route *route = request->opt_in.is_plugin ? &plugin : &wrapper;
	bool is_hydrated = yaml_dig(app->body, "spec.sourceHydrator").doc;
	bool has_several = !is_hydrated && yaml_first(yaml_dig(app->body, "spec.sources")).doc;
	const char *path = is_hydrated ? "spec.sourceHydrator.drySource" : "spec.source";
	struct change *change = application_change(app, has_several ? "spec.sources" : path);
	struct yaml source = first_source(app->body);

	for (size_t index = 0; index < request->source_index; index++)
		source = yaml_next(source);
	if (has_several)
		change = change_inside_item(change, request->source_index);
	if (set_parameter(source, change, route, keys, &app->arena))
		ADDITION(list, &app->arena, ADDITION_MADE,
			 "the parameter %s: \"%s\", so that the render knows that these keys are "
			 "kept",
			 route->name, keys);
}

void ignored_keys_write(struct application *app, const request_list *sources,
			const struct plan *plan, additions *list)
{
	struct yaml source = yaml_dig(app->body, "spec.source");
	const char *keys = list_keys(app, plan);
	bool may_be_chart =
		!yaml_get(source, "directory").doc && !yaml_get(source, "kustomize").doc;
	bool opts_in = false;

	VEC_EACH(request, sources) {
		/* Helm alone would take the parameter for a value, which a chart's schema may
		 * refuse. */
		if (!request->opt_in.is_on && !request->opt_in.ignored_keys)
			continue;
		write_source(app, request, keys, list);
		opts_in = true;
	}
	if (*keys && !opts_in && may_be_chart)
		ADDITION(list, &app->arena, ADDITION_LEFT_ALONE,
			 "since no source is seen to use the Helm wrapper: the "
			 "parameter %s: \"%s\", which the wrapper needs",
			 wrapper.name, keys);
}

bool ignored_keys_read(const char *keys, struct app_settings *settings, struct arena *arena,
		       struct failure *failure)
{
	for (struct str rest = str_of(keys), word; str_split(&rest, ' ', &word);) {
		struct str key = str_trim(word), secret = key;
		struct buf paths = { 0 };

		if (!key.len)
			continue;
		if (str_count(key, '/') != 1)
			return FAIL(
				failure, NOWHERE,
				"the ignored keys must be SECRET/KEY, with spaces between them, "
				"and not \"%.*s\"",
				STR_ARG(key));
		str_split(&key, '/', &secret);
		data_key_add_paths(&paths, str_of("stringData"), key);
		for (struct str lines = buf_str(&paths), path; str_split(&lines, '\n', &path);)
			app_settings_add_ignored(settings,
						 (struct ignored_field){ "", .kind = "Secret" },
						 secret, arena_text(arena, path));
		settings->respects_ignored = true;
		buf_free(&paths);
	}
	return true;
}
