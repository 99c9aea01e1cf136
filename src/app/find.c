#include "app/find.h"

#include "app/installation.h"
#include "k8s/kinds.h"
#include "k8s/manifest.h"
#include "release/inputs.h"
#include "yaml/long_list.h"
#include "yaml/scalar.h"

bool is_application(struct yaml node)
{
	return str_is(group_of_api_version(yaml_text(yaml_get(node, "apiVersion"))),
		      "argoproj.io") &&
	       str_is_among(yaml_text(yaml_get(node, "kind")), "Application ApplicationSet");
}

/* A repository has many other files, and not all of them are YAML. */
bool may_hold_application(struct str text)
{
	return str_contains(text, "argoproj.io/v") && str_contains(text, "Application");
}

static bool may_hold_settings(struct str text)
{
	return (str_contains(text, "argocd-cm") && str_contains(text, "ConfigMap")) ||
	       (str_contains(text, "argocd.argoproj.io/secret-type") &&
		str_contains(text, "Secret"));
}

static const struct value *describe_app(const struct value *resource, struct arena *arena,
					struct found *found)
{
	const struct value *all = value_get(resource, "metadata");
	const char *kind = value_text(resource, "kind"), *namespace = value_text(all, "namespace");
	struct value *app = value_without(resource, "metadata spec", arena),
		     *metadata = value_without(all, "annotations managedFields", arena),
		     *annotations = value_without(
			     value_get(all, "annotations"),
			     "kubectl.kubernetes.io/last-applied-configuration", arena);

	if (annotations->first)
		value_add(metadata, "annotations", annotations, arena);
	value_add(app, "metadata", metadata, arena);
	value_add(app, "spec", value_get(resource, "spec"), arena);
	found->kind = same_text(kind, "Application") ? FOUND_APP : FOUND_SET;
	found->identity =
		str_hash(str_of(arena_printf(arena, "%s/%s/%s", kind,
					     *namespace ? namespace : "argocd", found->name)),
			 0);
	found->digest = hash_mix(hash_mix(found->identity, value_digest(value_get(app, "spec"))),
				 value_digest(value_get(annotations, ARGO_COMPARE_OPTIONS)));
	found->is_live = *value_text(all, "uid");
	found->needs_clusters = value_mentions(value_dig(app, "spec.generators"), "clusters");
	if (!*found->name) {
		found->name = found->at.file;
		found->error = arena_printf(arena, "%s:%u: this %s has no name", found->at.file,
					    found->at.line, kind);
	}
	return app;
}

bool find_in_resource(const struct finder *finder, const struct value *resource, struct position at,
		      struct arena *arena, struct failure *failure)
{
	struct found found = { FOUND_SETTINGS, value_text(resource, "metadata.name"), .at = at };
	const struct value *kept = installation_settings_in(resource, arena);

	if (!kept) {
		found.kind = FOUND_CLUSTER;
		kept = installation_cluster_in(resource, arena);
	}
	if (str_starts(str_of(value_text(resource, "kind")), "Application"))
		kept = describe_app(resource, arena, &found);
	found.json = str_of(value_json(kept, arena));
	return !kept || finder->take(finder->context, &found, failure);
}

/* Without its status, which is most of what a cluster gives. */
static bool find_in_node(const struct finder *finder, struct yaml node, struct str template,
			 struct failure *failure)
{
	static const char *const keys[] = { "apiVersion", "kind", "metadata",
					    "spec",	  "data", "stringData" };
	struct arena arena = { 0 };

	if (!is_application(node) &&
	    !str_is_among(yaml_text(yaml_get(node, "kind")), "ConfigMap Secret"))
		return true;

	struct value *resource = value_new(VALUE_MAP, &arena);
	struct position at = yaml_position(node);

	ARRAY_EACH(key, keys)
		if (yaml_get(node, *key).doc)
			value_add(resource, *key, value_of_yaml(yaml_get(node, *key), &arena),
				  &arena);
	/* A line of a render is nothing that a user can open. */
	if (template.len && same_text(at.file, RENDER_NAME))
		at = (struct position){ .file = arena_text(&arena, template) };

	bool ok = find_in_resource(finder, resource, at, &arena, failure);

	arena_free(&arena);
	return ok;
}

static bool take_unreadable(const struct finder *finder, const char *path, struct failure *failure)
{
	struct arena arena = { 0 };
	struct found found = { FOUND_APP, path, failure_take(failure, &arena), .at.file = path };
	bool ok = finder->take(finder->context, &found, failure);

	arena_free(&arena);
	return ok;
}

static bool find_in_document(void *finder, const struct chunk *chunk, struct failure *failure)
{
	struct manifest manifest;
	struct yaml_doc doc;
	bool ok = true;

	if (yaml_parse(NULL, &doc, chunk->body, chunk->at, failure) &&
	    manifest_read(&doc, &manifest, failure)) {
		/* As "argocd appset generate" prints several. */
		if (yaml_kind(yaml_root(&doc)) == YAML_SEQUENCE)
			manifest.first = yaml_first(yaml_root(&doc));
		for (struct yaml node = manifest.first; ok && node.doc; node = yaml_next(node))
			ok = find_in_node(finder, node, manifest.template, failure);
	} else {
		ok = take_unreadable(finder, chunk->at.file, failure);
	}
	yaml_free(&doc);
	return ok;
}

bool find_in_chunk(void *finder, const struct chunk *chunk, struct failure *failure)
{
	return !(may_hold_application(chunk->body) || may_hold_settings(chunk->body)) ||
	       long_list_split(chunk, find_in_document, finder, failure);
}

bool find_in_path(struct finder *finder, const char *path, struct arena *arena,
		  struct failure *failure)
{
	text_list files = { 0 };
	bool ok = inputs_list(path, PASS_OVER_CHARTS, arena, &files, failure);

	/* One bad file of a folder costs only its own row. */
	VEC_EACH(file, &files)
		if (ok && !inputs_read(*file, find_in_chunk, finder, failure))
			ok = *file != path && failure->at.file == *file &&
			     take_unreadable(finder, *file, failure);
	free(files.items);
	return ok;
}
