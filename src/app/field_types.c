#include "app/field_types.h"

#include "yaml/scalar.h"

/* In a path, "[]" stands for each item of a list, and "*" for each value of a mapping. */
struct fields {
	const char *holder, *keys; /* with spaces between the keys */
	enum yaml_type type;	   /* TYPE_COLLECTION for a mapping */
};

static const struct fields of_app[] = {
	{ "", "metadata.name spec.project", TYPE_STRING },
	{ "metadata.", "annotations.* labels.*", TYPE_STRING },
	{ "spec.", "source sources.[] sourceHydrator.drySource", TYPE_COLLECTION },
	{ "spec.destination.", "name namespace server", TYPE_STRING },
	{ "spec.syncPolicy.", "syncOptions.[]", TYPE_STRING },
	{ "spec.syncPolicy.automated.", "allowEmpty enabled prune selfHeal", TYPE_BOOL },
	{ "spec.ignoreDifferences.[].",
	  "group kind name namespace jsonPointers.[] jqPathExpressions.[] managedFieldsManagers.[]",
	  TYPE_STRING },
}, of_source[] = {
	{ "", "repoURL path chart ref targetRevision", TYPE_STRING },
	{ "helm.",
	  "releaseName namespace values kubeVersion apiVersions.[] valueFiles.[] parameters.[].name "
	  "parameters.[].value fileParameters.[].name fileParameters.[].path",
	  TYPE_STRING },
	{ "helm.", "valuesObject", TYPE_COLLECTION },
	{ "helm.",
	  "ignoreMissingValueFiles skipCrds skipSchemaValidation skipTests parameters.[].forceString",
	  TYPE_BOOL },
	{ "kustomize.",
	  "namePrefix nameSuffix namespace version kubeVersion apiVersions.[] images.[] "
	  "components.[] commonLabels.* commonAnnotations.* replicas.[].name patches.[].patch "
	  "patches.[].path patches.[].target.*",
	  TYPE_STRING },
	{ "kustomize.",
	  "commonAnnotationsEnvsubst forceCommonAnnotations forceCommonLabels "
	  "ignoreMissingComponents labelIncludeTemplates labelWithoutSelector",
	  TYPE_BOOL },
	{ "directory.", "include exclude", TYPE_STRING },
	{ "directory.", "recurse disableExtensionFilter", TYPE_BOOL },
	{ "plugin.", "name env.[].name env.[].value", TYPE_STRING },
};

struct check {
	const char *path;
	enum yaml_type type;
	struct arena *arena;
	struct failure *failure;
};

static bool refuse(const struct check *check, struct yaml node, struct str rest, const char *wanted)
{
	size_t len = rest.ptr ? (size_t)(rest.ptr - check->path - 1) : strlen(check->path);

	return FAIL(check->failure, yaml_position(node),
		    "%.*s must be %s, or the API server refuses this Application", (int)len,
		    check->path, wanted);
}

static bool check_leaf(const struct check *check, struct yaml node)
{
	struct str whole = { NULL, 0 };

	if (check->type == TYPE_COLLECTION)
		return yaml_kind(node) == YAML_MAPPING || refuse(check, node, whole, "a mapping");
	if (yaml_type(node) == check->type)
		return true;
	if (check->type == TYPE_BOOL)
		return refuse(check, node, whole, "true or false, without quotes");
	return refuse(check, node, whole,
		      yaml_type(node) == TYPE_COLLECTION ? "text, as after \"|\""
							 : "text, in quotes");
}

static bool check_path(const struct check *check, struct yaml node, struct str path)
{
	struct str rest = path, step;

	if (yaml_type(node) == TYPE_NULL)
		return true;
	if (!str_split(&rest, '.', &step))
		return check_leaf(check, node);
	if (yaml_kind(node) != (str_is(step, "[]") ? YAML_SEQUENCE : YAML_MAPPING))
		return refuse(check, node, path, str_is(step, "[]") ? "a list" : "a mapping");
	YAML_EACH_ITEM(item, node)
		if (!check_path(check, item, rest))
			return false;
	YAML_EACH_KEY(key, node)
		if (str_is(step, "*") && !yaml_is_merge_key(key) &&
		    !check_path(check, yaml_value_of(key), rest))
			return false;
	return check_path(check, yaml_get(node, arena_text(check->arena, step)), rest);
}

static bool check_all(const struct fields *table, size_t count, struct yaml node,
		      struct failure *failure)
{
	struct arena arena = { 0 };
	bool ok = true;

	for (const struct fields *row = table; row < table + count; row++) {
		for (struct str rest = str_of(row->keys), key; ok && str_split(&rest, ' ', &key);) {
			struct check check = { arena_printf(&arena, "%s%.*s", row->holder,
							    STR_ARG(key)),
					       row->type, &arena, failure };

			ok = check_path(&check, node, str_of(check.path));
		}
	}
	arena_free(&arena);
	return ok;
}

bool field_types_check_app(struct yaml app, struct failure *failure)
{
	return check_all(of_app, COUNT_OF(of_app), app, failure);
}

bool field_types_check_source(struct yaml source, struct failure *failure)
{
	return yaml_kind(source) != YAML_MAPPING ||
	       check_all(of_source, COUNT_OF(of_source), source, failure);
}
