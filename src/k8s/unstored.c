#include "k8s/unstored.h"

#include "base/escape.h"
#include "k8s/field_path.h"
#include "k8s/pod.h"
#include "yaml/scalar.h"

enum { LONGEST_KEY = 63 }; /* in the path of a place */

static const struct unstored_place in_any[] = { { "metadata.labels", .how = NULL_IS_LEFT_OUT },
						{ 0 } };

static const struct unstored_place in_workload[] = {
	{ "spec.selector.matchLabels", .how = NULL_IS_LEFT_OUT }, { 0 }
};

static const struct unstored_place in_pod_template[] = {
	{ "metadata.labels", .how = NULL_IS_LEFT_OUT },
	{ "metadata.annotations", .how = NULL_IS_LEFT_OUT },
	{ 0 }
};

static const struct unstored_place in_pod[] = {
	{ "spec.nodeSelector", .how = NULL_IS_LEFT_OUT },
	{ "spec.containers.*.resources.limits", .how = NULL_IS_LEFT_OUT },
	{ "spec.containers.*.resources.requests", .how = NULL_IS_LEFT_OUT },
	{ "spec.initContainers.*.resources.limits", .how = NULL_IS_LEFT_OUT },
	{ "spec.initContainers.*.resources.requests", .how = NULL_IS_LEFT_OUT },
	{ "spec.imagePullSecrets", .how = NAMELESS_ITEM },
	{ 0 }
};

static const char zero_in_schema[] =
	"description title format pattern type nullable required enum properties allOf anyOf oneOf "
	"uniqueItems exclusiveMinimum exclusiveMaximum x-kubernetes-int-or-string "
	"x-kubernetes-embedded-resource x-kubernetes-list-map-keys x-kubernetes-validations";

struct finder {
	struct arena *arena;
	VEC(struct unstored_field) found;
	struct buf path;
	size_t unnamed_items; /* on the path */
};

static void add_key(struct finder *finder, enum unstored how, struct str key)
{
	struct buf path = { 0 };

	buf_add(&path, buf_str(&finder->path));
	escape_pointer_key(&path, key);
	VEC_PUSH(&finder->found,
		 (struct unstored_field){ how, arena_take(finder->arena, &path),
					  arena_text(finder->arena, buf_str(&finder->path)),
					  arena_text(finder->arena, key), !finder->unnamed_items });
}

static bool is_null(struct yaml value)
{
	return yaml_type(value) == TYPE_NULL;
}

/* `keys` is NULL for nulls under any key. A null under one of `keys` is as good as absent. */
static void find_in_mapping(struct finder *finder, struct yaml mapping, enum unstored how,
			    const char *keys)
{
	bool may_have_one = mapping.doc && mapping.doc->has_merges;

	YAML_EACH_KEY(key, mapping)
		may_have_one |=
			keys ? str_is_among(yaml_text(key), keys) : is_null(yaml_value_of(key));
	if (!may_have_one)
		return;

	yaml_entries entries = yaml_list_entries(mapping);

	VEC_EACH(entry, &entries)
		if (keys ? str_is_among(entry->name, keys) && !is_null(entry->value) &&
				    yaml_is_zero(entry->value)
			 : is_null(entry->value))
			add_key(finder, how, entry->name);
	free(entries.items);
}

static void find_in_schema(struct finder *finder, struct yaml schema);

static void find_in_schemas(struct finder *finder, struct str key, struct yaml value)
{
	size_t index = 0;

	escape_pointer_key(&finder->path, key);

	size_t len = finder->path.len;
	yaml_entries properties =
		str_is(key, "properties") ? yaml_list_entries(value) : (yaml_entries){ 0 };

	if (!str_is(key, "properties"))
		find_in_schema(finder, value);
	VEC_EACH(property, &properties) {
		escape_pointer_key(&finder->path, property->name);
		find_in_schema(finder, property->value);
		finder->path.len = len;
	}
	YAML_EACH_ITEM(item, value) {
		field_path_add_item(&finder->path, index++, str_of(""));
		find_in_schema(finder, item);
		finder->path.len = len;
	}
	free(properties.items);
}

static void find_in_schema(struct finder *finder, struct yaml schema)
{
	static const char *const holders[] = { "properties", "items", "additionalProperties",
					       "allOf",	     "anyOf", "oneOf",
					       "not" };
	size_t len = finder->path.len;

	find_in_mapping(finder, schema, ZERO_IS_LEFT_OUT, zero_in_schema);
	ARRAY_EACH(key, holders) {
		if (yaml_first(yaml_get(schema, *key)).doc)
			find_in_schemas(finder, str_of(*key), yaml_get(schema, *key));
		finder->path.len = len;
	}
}

static void find_nameless(struct finder *finder, struct yaml list)
{
	size_t len = finder->path.len, index = 0;

	YAML_EACH_ITEM(item, list) {
		field_path_add_item(&finder->path, index++, str_of(""));
		if (!item_name(item).len) {
			const char *path = arena_text(finder->arena, buf_str(&finder->path));

			VEC_PUSH(&finder->found,
				 (struct unstored_field){ NAMELESS_ITEM, path, .holder = path });
		}
		finder->path.len = len;
	}
}

static void descend(struct finder *finder, struct yaml node, struct str rest,
		    const struct unstored_place *place);

static void descend_into_items(struct finder *finder, struct yaml list, struct str key,
			       struct str rest, const struct unstored_place *place)
{
	size_t len = finder->path.len, index = 0;

	YAML_EACH_ITEM(item, list) {
		bool is_unnamed = !kind_list_has_merge_key(key) || !item_name(item).len;

		field_path_add_item(&finder->path, index++, item_name(item));
		finder->unnamed_items += is_unnamed;
		descend(finder, item, rest, place);
		finder->unnamed_items -= is_unnamed;
		finder->path.len = len;
	}
}

static void descend(struct finder *finder, struct yaml node, struct str rest,
		    const struct unstored_place *place)
{
	size_t len = finder->path.len;
	struct str key, star;
	char name[LONGEST_KEY + 1] = "";

	if (str_split(&rest, '.', &key)) {
		memcpy(name, key.ptr, smaller(key.len, LONGEST_KEY));
		node = yaml_get(node, name);
		if (!node.doc)
			return;
		escape_pointer_key(&finder->path, key);
		if (str_at(rest, 0) == '*' && str_split(&rest, '.', &star))
			descend_into_items(finder, node, key, rest, place);
		else
			descend(finder, node, rest, place);
		finder->path.len = len;
	} else if (place->how == ZERO_IN_SCHEMA) {
		find_in_schema(finder, node);
	} else if (place->how == NAMELESS_ITEM) {
		find_nameless(finder, node);
	} else {
		find_in_mapping(finder, node, place->how, place->keys);
	}
}

static void find_all(struct finder *finder, struct yaml node, const struct unstored_place *places)
{
	for (const struct unstored_place *place = places; place && place->path; place++)
		descend(finder, node, str_of(place->path), place);
}

unstored_fields unstored_read(struct yaml node, const struct kind_row *row, struct arena *arena)
{
	struct finder finder = { .arena = arena };
	struct yaml pod = row->is_built_in ? pod_find_template(node, row) : (struct yaml){ 0 };

	find_all(&finder, node, in_any);
	find_all(&finder, node, row->unstored);
	if (pod.doc && pod.index != node.index) {
		find_all(&finder, node, in_workload);
		buf_puts(&finder.path, yaml_dig(node, "spec.template").doc
					       ? "/spec/template"
					       : "/spec/jobTemplate/spec/template");
		find_all(&finder, pod, in_pod_template);
	}
	find_all(&finder, pod, in_pod);

	unstored_fields kept = { ARENA_COPY_VEC(arena, &finder.found), finder.found.len };

	free(finder.found.items);
	buf_free(&finder.path);
	return kept;
}
