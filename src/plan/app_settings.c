#include "plan/app_settings.h"

#include "base/escape.h"
#include "base/glob.h"
#include "k8s/field_path.h"

/* From this version, server-side apply turns server-side diff on. */
enum { APPLY_IMPLIES_DIFF = ARGOCD_VERSION(3, 6) };

/*
 * A key of stringData is stored under data. Ignoring it singly loses it when the Application turns
 * to server-side apply, or stops ignoring all of the data. This makes a sync carry the live keys
 * over, while the keys that stringData sets are still compared and applied.
 */
#define LIVE_DATA "select(.metadata.creationTimestamp) | .data"

void app_settings_add_ignored(struct app_settings *settings, struct ignored_field field,
			      struct str name, const char *path)
{
	struct buf shape = { 0 };

	field_path_to_shape(&shape, str_of(path));

	uint32_t *first =
		table_slot(&settings->first_ignored, key_and(text_key(name), buf_str(&shape)));

	field.path = path;
	field.next = *first;
	*first = (uint32_t)settings->ignored.len;
	VEC_PUSH(&settings->ignored, field);
	buf_free(&shape);
}

static bool fits(const struct ignored_field *field, const struct step *step)
{
	if (field->namespace && *step->namespace && !same_text(field->namespace, step->namespace))
		return false;
	return glob_fits(field->group, step->resource->kind.group) &&
	       glob_fits(field->kind, step->resource->kind.name);
}

static const char *find_entry(const struct app_settings *settings, const struct step *step,
			      struct str shape, struct str path)
{
	const char *names[] = { step_name(step), "" };

	ARRAY_EACH(name, names) {
		uint32_t index = table_get(&settings->first_ignored,
					   key_and(text_key(str_of(*name)), shape));

		for (; index != TABLE_NONE; index = settings->ignored.items[index].next) {
			const struct ignored_field *field = &settings->ignored.items[index];

			if (field_path_covers(str_of(field->path), path) && fits(field, step))
				return field->path;
		}
	}
	return NULL;
}

const char *app_settings_ignores(const struct app_settings *settings, const struct step *step,
				 struct str path)
{
	struct buf shape = { 0 };
	const char *found = NULL;

	field_path_to_shape(&shape, path);
	/* To ignore a mapping is to ignore all that is in it. */
	for (size_t end = 0; !found && end < shape.len;) {
		end = str_find(buf_str(&shape), end + 1, '/');
		found = find_entry(settings, step, str_slice(buf_str(&shape), 0, end), path);
	}
	buf_free(&shape);
	return found;
}

bool app_settings_ignores_all(const struct app_settings *settings, const struct step *step,
			      const char *paths)
{
	for (struct str rest = str_of(paths), path; str_split(&rest, '\n', &path);)
		if (!app_settings_ignores(settings, step, path))
			return false;
	return true;
}

static void write_member(struct buf *json, const char *key, const char *value)
{
	buf_printf(json, "\"%s\": ", key);
	escape_quoted(json, str_of(value));
	buf_puts(json, ", ");
}

static void add_string(struct buf *list, struct str text)
{
	buf_puts(list, list->len ? ", " : "");
	escape_quoted(list, text);
}

static bool has_only_string_data(const struct step *step)
{
	VEC_EACH(key, &step->resource->evidence->keys)
		if (!same_text(key->field, "stringData"))
			return false;
	return step->resource->evidence->keys.len;
}

/* A JSON pointer can only give an item's index, which the chart's next version may shift. */
static void write_paths(struct buf *json, const struct step *step, struct str paths)
{
	struct buf pointers = { 0 }, expressions = { 0 }, jq = { 0 };
	struct table written = { 0 };

	if (str_contains(paths, "/stringData/") && has_only_string_data(step))
		add_string(&expressions, str_of(LIVE_DATA));
	for (struct str path; str_split(&paths, '\n', &path); jq.len = 0) {
		field_path_to_jq(&jq, path);
		if (!table_add(&written, text_key(buf_str(&jq))))
			continue;
		if (field_path_has_item(path))
			add_string(&expressions, buf_str(&jq));
		else
			add_string(&pointers, path);
	}
	if (pointers.len)
		buf_printf(json, "\"jsonPointers\": [%s]%s", buf_text(&pointers),
			   expressions.len ? ", " : "");
	if (expressions.len)
		buf_printf(json, "\"jqPathExpressions\": [%s]", buf_text(&expressions));
	table_free(&written);
	buf_free(&pointers);
	buf_free(&expressions);
	buf_free(&jq);
}

void app_settings_write_entry(struct buf *json, const struct step *step, struct str paths)
{
	buf_putc(json, '{');
	write_member(json, "group", step->resource->kind.group);
	write_member(json, "kind", step->resource->kind.name);
	write_member(json, "name", step_name(step));
	if (step->resource->namespace && *step->namespace)
		write_member(json, "namespace", step->namespace);
	write_paths(json, step, paths);
	buf_putc(json, '}');
}

/* Of those that an Application can set for all. A resource can take itself out of only some. */
static const struct {
	const char *option, *unless_it_sets;
} inherited_options[] = {
	{ "ServerSideApply=true", "ServerSideApply=false" },
	{ "Replace=true", NULL },
	{ "PruneLast=true", NULL },
	{ "Prune=false", "Prune=" },
	{ "SkipDryRunOnMissingResource=true", NULL },
};

bool effective_sync_option(const struct step *step, const struct app_settings *app,
			   const char *option)
{
	ARRAY_EACH(row, inherited_options)
		if (same_text(row->option, option) && options_have(app->sync_options, option))
			return !row->unless_it_sets || !step_sets_option(step, row->unless_it_sets);
	return step_has_sync_option(step, option);
}

static bool is_among(kind_patterns patterns, const struct step *step)
{
	VEC_EACH(pattern, &patterns)
		if (glob_fits(pattern->group, step->resource->kind.group) &&
		    glob_fits(pattern->kind, step->resource->kind.name))
			return true;
	return false;
}

bool app_settings_excludes(const struct app_settings *settings, const struct step *step)
{
	return is_among(settings->installed.excluded, step) ||
	       (settings->installed.included.len && !is_among(settings->installed.included, step));
}

bool app_settings_checks_health(const struct app_settings *settings, const struct step *step)
{
	return is_among(settings->installed.with_health_check, step);
}

bool app_settings_diffs_on_server(const struct app_settings *settings, const struct config *config)
{
	if (settings->diffs_on_server)
		return settings->diffs_on_server == ANSWER_YES;
	if (config->diffs_on_server ? config->diffs_on_server == ANSWER_YES
				    : settings->installed.diffs_on_server)
		return true;
	return options_have(settings->sync_options, "ServerSideApply=true") &&
	       (!config->argocd_version || config->argocd_version >= APPLY_IMPLIES_DIFF);
}

void app_settings_free(struct app_settings *settings)
{
	free(settings->ignored.items);
	table_free(&settings->first_ignored);
}
