#include "k8s/summary.h"

#include "k8s/details.h"
#include "k8s/drift.h"
#include "k8s/hooks.h"
#include "k8s/links.h"
#include "k8s/pod.h"
#include "yaml/measure.h"
#include "yaml/scalar.h"

/* Argo CD adds a tracking annotation and a namespace, and rules may add more. */
enum { APPLY_MARGIN = 8192 };

/* Enough of a hook to choose between twins that are otherwise equal. */
enum { TIE_BREAK_BYTES = 4096 };

static const char *const shared_keys[] = { HELM_HOOK, HELM_HOOK_WEIGHT,	  HELM_DELETE_POLICY,
					   ARGO_HOOK, ARGO_DELETE_POLICY, ARGO_WAVE };

static bool is_about_syncing(struct str key)
{
	return str_starts(key, HELM_HOOK) || str_starts(key, ARGO_PREFIX) ||
	       str_is(key, DEPENDS_ON) || str_is(key, OWN_ROLE) || str_is(key, HELD_FOR) ||
	       str_is(key, HASHED);
}

static const char *keep_key(struct str key, struct arena *arena)
{
	ARRAY_EACH(shared, shared_keys)
		if (str_is(key, *shared))
			return *shared;
	return arena_text(arena, key);
}

static bool expect_mapping(struct yaml node, const char *what, struct failure *failure)
{
	return yaml_kind(node) == YAML_MAPPING || yaml_type(node) == TYPE_NULL ||
	       FAIL(failure, yaml_position(node), "%s must be a mapping", what);
}

static bool read_annotations(struct yaml mapping, struct arena *arena, struct resource *resource,
			     struct failure *failure)
{
	yaml_entries entries = yaml_list_entries(mapping);
	VEC(struct annotation) kept = { 0 };
	bool ok = true;

	VEC_EACH(entry, &entries) {
		enum yaml_type type = yaml_type(entry->value);
		bool unquoted = type != TYPE_STRING;

		if (type == TYPE_COLLECTION) {
			ok = FAIL(failure, yaml_position(entry->value),
				  "an annotation's value must be a string; quote it");
			break;
		}
		if (!unquoted && !is_about_syncing(entry->name))
			continue;

		struct position at = yaml_position(entry->value);

		VEC_PUSH(&kept, (struct annotation){ keep_key(entry->name, arena),
						     arena_text(arena, yaml_string(entry->value)),
						     at.line, at.column, unquoted });
	}
	ARENA_TAKE_VEC(arena, &resource->annotations, &kept);
	free(entries.items);
	return ok;
}

/* What hook2wave itself adds or removes is not counted, so that a second pass agrees. */
static bool is_oversized(struct yaml node, struct yaml annotations)
{
	size_t limit = APPLY_LIMIT - APPLY_MARGIN, twice = 0;
	size_t uncounted = annotations.doc ? strlen("\"annotations\":{}") : 0;

	/* The limit is on all annotations together, so the others count twice. */
	YAML_EACH_KEY(key, annotations) {
		size_t entry =
			yaml_json_size(key, limit) + yaml_json_size(yaml_value_of(key), limit) + 2;

		if (is_about_syncing(yaml_text(key)))
			uncounted += entry;
		else
			twice += entry;
	}
	if (twice >= limit)
		return true;
	return yaml_json_reaches(node, limit + uncounted - twice);
}

static void read_identity(struct yaml node, struct yaml metadata, struct summary_options options,
			  struct resource *resource)
{
	struct type_meta type = { yaml_text(yaml_get(node, "apiVersion")),
				  yaml_text(yaml_get(node, "kind")) };
	struct arena *arena = options.arena;

	if (!type.kind.len)
		type = options.implied;
	resource->kind.group = arena_text(arena, group_of_api_version(type.api_version));
	resource->kind.name = arena_text(arena, type.kind);
	resource->api_version = arena_text(arena, type.api_version);
	resource->row = kind_row_of(resource->kind);
	resource->is_task = resource->row->runs != RUNS_NEVER;
	resource->namespace = yaml_keep(yaml_get(metadata, "namespace"), arena);
	resource->name = yaml_keep(yaml_get(metadata, "name"), arena);
	if (resource->name)
		return;
	resource->name = arena_text(arena, yaml_string(yaml_get(metadata, "generateName")));
	resource->has_generated_name = *resource->name;
}

static bool runs_one_pod(struct yaml spec)
{
	static const char *const counts[] = { "completions", "parallelism" };

	ARRAY_EACH(key, counts)
		if (yaml_type(yaml_get(spec, *key)) != TYPE_NULL &&
		    !str_is(yaml_string(yaml_get(spec, *key)), "1"))
			return false;
	return !yaml_is_true(yaml_get(spec, "suspend")) && !yaml_get(spec, "successPolicy").doc &&
	       !yaml_get(spec, "managedBy").doc;
}

static void read_content(struct yaml node, struct resource *resource)
{
	struct yaml spec = yaml_get(node, "spec");

	if (resource->is_task) {
		struct yaml ttl = yaml_get(spec, "ttlSecondsAfterFinished");
		double seconds = yaml_number(ttl);

		if (yaml_type(ttl) == TYPE_INT && seconds >= 0)
			resource->ttl = seconds < INT32_MAX ? (int32_t)seconds : INT32_MAX;
		resource->runs_one_pod = kind_equal(resource->kind, KIND_JOB) && runs_one_pod(spec);
		resource->digest = yaml_digest(spec, "ttlSecondsAfterFinished");
	} else if (resource->has_generated_name) {
		resource->digest = yaml_digest(node, NULL);
	} else if (resource_annotation(resource, HELM_HOOK)) {
		struct str text =
			str_slice(node.doc->text, yaml_node(node)->start, yaml_node(node)->end);

		resource->digest = str_hash(
			str_slice(text, 0, text.len < TIE_BREAK_BYTES ? text.len : TIE_BREAK_BYTES),
			text.len);
	}
}

static void read_data(struct yaml node, struct resource *resource)
{
	resource->has_data = yaml_first(yaml_get(node, "data")).doc;
	if (kind_equal(resource->kind, KIND_SECRET)) {
		resource->has_data |= yaml_first(yaml_get(node, "stringData")).doc != NULL;
		resource->has_secret_data = resource->has_data;
	}
	resource->is_immutable = yaml_is_true(yaml_get(node, "immutable"));
}

static enum health read_health(struct yaml node, const struct kind_row *row)
{
	const struct field *condition = row->health_if;

	if (condition && !str_is(yaml_string(yaml_dig(node, condition->path)), condition->value))
		return HEALTH_AT_ONCE;
	return row->health;
}

bool resource_read(struct yaml node, const char *template, struct summary_options options,
		   struct resource *resource, struct failure *failure)
{
	struct yaml metadata = yaml_get(node, "metadata");
	struct yaml annotations = yaml_get(metadata, "annotations");

	*resource =
		(struct resource){ .at = yaml_position(node), .node = node.index, .ttl = NO_TTL };
	node = yaml_follow(node);
	if (!expect_mapping(metadata, "metadata", failure) ||
	    !expect_mapping(annotations, "metadata.annotations", failure) ||
	    !read_annotations(annotations, options.arena, resource, failure))
		return false;
	read_identity(node, metadata, options, resource);
	read_content(node, resource);
	if (resource->row->content == CONTENT_DATA)
		read_data(node, resource);
	resource->health = read_health(node, resource->row);
	resource->template = template;
	if (!template)
		resource->template = yaml_keep(yaml_get(annotations, HELM_FILENAME), options.arena);
	resource->is_sent_by_helm_4 = yaml_get(annotations, HELM_FILENAME).doc;
	resource->is_oversized = is_oversized(node, annotations);
	resource->details = details_read(node, resource->row, options);
	resource->drift = drift_read(node, resource->row, options.arena);

	resource->is_kept = str_is_nocase(
		str_trim(yaml_text(yaml_get(annotations, "helm.sh/resource-policy"))), "keep");

	struct yaml pod_template = pod_find_template(node, resource->row);

	if (pod_template.doc)
		resource->pod = pod_read(node, pod_template, resource, options);
	links_read(node, yaml_get(pod_template, "spec"), options.arena, resource);
	return true;
}
