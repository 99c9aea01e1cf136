#include "app/spec.h"

#include "app/source.h"
#include "k8s/field_path.h"
#include "yaml/scalar.h"

static const char *name_at(struct yaml node, size_t longest, struct arena *arena)
{
	const char *name = yaml_keep(node, arena);

	return name && is_dns_name(name, longest) ? name : NULL;
}

static struct yaml release_in(struct yaml source)
{
	YAML_EACH_ITEM(parameter, yaml_dig(source, "plugin.parameters"))
		if (str_is(yaml_text(yaml_get(parameter, "name")), "release-name"))
			return yaml_get(parameter, "string");
	return yaml_dig(source, "helm.releaseName");
}

static struct yaml release_of(struct yaml body)
{
	struct yaml release = { 0 };

	EACH_SOURCE(source, body)
		if (!release.doc)
			release = release_in(source);
	return release.doc ? release : yaml_dig(body, "metadata.name");
}

static bool expect(struct yaml spec, const char *path, enum yaml_kind kind, struct failure *failure)
{
	struct yaml node = yaml_dig(spec, path);

	return yaml_kind(node) == kind || yaml_type(node) == TYPE_NULL ||
	       FAIL(failure, yaml_position(node), "%s must be a %s", path,
		    kind == YAML_MAPPING ? "mapping" : "list");
}

void app_spec_add_ignored(struct app_settings *settings, const struct value *entry,
			  struct arena *arena)
{
	const char *namespace = value_text(entry, "namespace");
	struct ignored_field field = { value_text(entry, "group"), value_text(entry, "kind"),
				       .namespace = *namespace ? namespace : NULL };
	struct str name = str_of(value_text(entry, "name"));

	VALUE_EACH(pointer, value_get(entry, "jsonPointers"))
		app_settings_add_ignored(settings, field, name, pointer->text.ptr);
	VALUE_EACH(expression, value_get(entry, "jqPathExpressions")) {
		struct buf path = { 0 };

		/* One that is not understood is taken to ignore nothing. */
		if (field_path_from_jq(expression->text, &path))
			app_settings_add_ignored(settings, field, name, arena_take(arena, &path));
		buf_free(&path);
	}
	VALUE_EACH(manager, value_get(entry, "managedFieldsManagers"))
		app_settings_add_ignored(settings, field, name,
					 str_is(manager->text, "kube-controller-manager")
						 ? FIELDS_OF_CONTROLLERS
						 : FIELDS_OF_OTHERS);
}

static void read_options(struct yaml body, struct arena *arena, struct app_settings *settings)
{
	const char *compare = yaml_keep(
		yaml_get(yaml_dig(body, "metadata.annotations"), ARGO_COMPARE_OPTIONS), arena);
	struct buf options = { 0 };

	YAML_EACH_ITEM(item, yaml_dig(body, "spec.syncPolicy.syncOptions"))
		/* Argo CD compares each item whole. */
		if (!str_contains(yaml_text(item), ",") && !str_contains(yaml_text(item), " "))
			buf_join(&options, ",", yaml_text(item));
	settings->sync_options = arena_take(arena, &options);
	settings->respects_ignored =
		options_have(settings->sync_options, "RespectIgnoreDifferences=true");
	if (options_have(compare, "ServerSideDiff=true"))
		settings->diffs_on_server = ANSWER_YES;
	if (options_have(compare, "ServerSideDiff=false"))
		settings->diffs_on_server = ANSWER_NO;
}

/* Without a word on it, an automated sync is tried five more times. */
static bool retries(struct yaml policy)
{
	struct yaml retry = yaml_get(policy, "retry"), automated = yaml_get(policy, "automated");
	struct yaml enabled = yaml_get(automated, "enabled");
	int64_t limit;

	if (yaml_kind(retry) == YAML_MAPPING)
		return str_to_int(yaml_text(yaml_get(retry, "limit")), &limit) && limit;
	return yaml_kind(automated) == YAML_MAPPING &&
	       (yaml_type(enabled) == TYPE_NULL || yaml_is_true(enabled));
}

static const char *first_null(struct yaml mapping, const char *path, struct arena *arena)
{
	YAML_EACH_KEY(key, mapping) {
		struct yaml value = yaml_value_of(key);
		const char *found = arena_printf(arena, "%s.%.*s", path, STR_ARG(yaml_text(key)));

		if (yaml_type(value) != TYPE_NULL)
			found = first_null(value, found, arena);
		if (found)
			return found;
	}
	return NULL;
}

/* One that a cluster still has was not dropped. */
static const char *null_in_values_of(struct yaml body, struct arena *arena)
{
	const char *found = NULL;

	EACH_SOURCE(source, body)
		if (!found && !yaml_dig(body, "metadata.uid").doc)
			found = first_null(yaml_dig(source, "helm.valuesObject"), "valuesObject",
					   arena);
	return found;
}

bool app_spec_read(struct yaml body, struct arena *arena, struct app_spec *app,
		   struct failure *failure)
{
	struct yaml spec = yaml_get(body, "spec");

	*app = (struct app_spec){
		name_at(yaml_dig(spec, "destination.namespace"), LONGEST_NAMESPACE, arena),
		name_at(release_of(body), LONGEST_RELEASE_NAME, arena),
		{ .name = arena_text(arena, yaml_string(yaml_dig(body, "metadata.name"))) }
	};
	read_options(body, arena, &app->settings);
	app->settings.at =
		(struct position){ yaml_position(body).file, yaml_position(body).line, 0 };
	app->settings.null_value = null_in_values_of(body, arena);
	app->settings.lacks_namespace = !yaml_text(yaml_dig(spec, "destination.namespace")).len;
	app->settings.retries = retries(yaml_get(spec, "syncPolicy"));
	YAML_EACH_ITEM(entry, yaml_get(spec, "ignoreDifferences"))
		app_spec_add_ignored(&app->settings, value_of_yaml(entry, arena), arena);
	return expect(spec, "ignoreDifferences", YAML_SEQUENCE, failure) &&
	       expect(spec, "syncPolicy", YAML_MAPPING, failure) &&
	       expect(spec, "syncPolicy.syncOptions", YAML_SEQUENCE, failure);
}
