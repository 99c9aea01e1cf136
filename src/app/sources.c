#include "app/sources.h"

#include "app/field_types.h"
#include "app/source.h"
#include "base/env.h"
#include "base/file.h"
#include "release/inputs.h"
#include "render/directory.h"
#include "render/partial_copy.h"
#include "render/redact.h"
#include "render/remote_chart.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

static const char *text_at(const struct app_source *source, struct yaml node, const char *path)
{
	return arena_text(source->arena, yaml_string(yaml_dig(node, path)));
}

/* Outside Argo CD's own namespace, an app goes by NAMESPACE_NAME. */
static const char *instance_name(const struct app_source *source)
{
	const char *home = installation_setting(source->installation, "namespace");
	const char *namespace = text_at(source, source->app, "metadata.namespace"),
		   *name = text_at(source, source->app, "metadata.name");

	if (!*home || !*namespace || same_text(namespace, home))
		return name;
	return arena_printf(source->arena, "%s_%s", namespace, name);
}

static void add_build_variables(struct app_source *source)
{
	const struct {
		const char *name;
		struct yaml holder;
		const char *path;
	} variables[] = {
		{ "ARGOCD_APP_NAMESPACE", source->app, "spec.destination.namespace" },
		{ "ARGOCD_APP_PROJECT_NAME", source->app, "spec.project" },
		{ "ARGOCD_APP_SOURCE_PATH", source->node, "path" },
		{ "ARGOCD_APP_SOURCE_REPO_URL", source->node, "repoURL" },
		{ "ARGOCD_APP_SOURCE_TARGET_REVISION", source->node, "targetRevision" },
	};
	static const char *const revisions[] = { "ARGOCD_APP_REVISION", "ARGOCD_APP_REVISION_SHORT",
						 "ARGOCD_APP_REVISION_SHORT_8" };
	struct request *request = source->request;
	const char *text = emit_flow_text(source->node, source->arena);

	variable_add(&request->variables, "ARGOCD_APP_NAME", instance_name(source), source->arena);
	ARRAY_EACH(variable, variables)
		variable_add(&request->variables, variable->name,
			     text_at(source, variable->holder, variable->path), source->arena);
	/* Only Argo CD knows the commit, unless a variable gives it. The longest name is last. */
	ARRAY_EACH(name, revisions) {
		if (strstr(text, *name))
			request->inexact =
				env_or(*name, NULL)
					? NULL
					: arena_printf(
						  source->arena,
						  "it uses $%s; set that variable to the commit",
						  *name);
		if (!env_or(*name, NULL))
			variable_add(&request->variables, *name,
				     text_at(source, source->node, "targetRevision"),
				     source->arena);
	}
}

/* With oci://, the URL names an artifact, and Helm can fetch only one that is a chart. */
static bool fetch(struct app_source *source, struct chart_address address, const char **root)
{
	if (remote_chart_fetch(source->request->workspace, address, source->arena, root,
			       source->failure))
		return true;

	struct str said = buf_str(&source->failure->message);

	if (!address.name &&
	    (str_contains_nocase(said, "mediatype") || str_contains(said, "media type") ||
	     str_contains(said, "descriptors")))
		return SKIP(source->failure,
			    "its OCI artifact is no chart; unpack it, and pass --repo %s=DIR",
			    address.url);
	return false;
}

static bool locate(struct app_source *source)
{
	struct repository *repository = &source->request->repository;
	struct chart_address address = { text_at(source, source->node, "repoURL"),
					 yaml_keep(yaml_get(source->node, "chart"), source->arena),
					 text_at(source, source->node, "targetRevision") };
	const char *path = text_at(source, source->node, "path");
	bool is_artifact = str_starts(str_of(address.url), "oci://");

	if (!*address.url)
		return FAIL(source->failure, yaml_position(source->app), "a source has no repoURL");
	if (is_artifact)
		address.name = NULL;
	if (address.name)
		path = ".";
	else
		repository->root =
			workspace_checkout(source->request->workspace, address.url, source->arena);
	if (!repository->root && !address.name && !is_artifact)
		return SKIP(source->failure,
			    "its Git repository has no checkout here; pass --repo %s=DIR",
			    address.url);
	if (!repository->root && !fetch(source, address, &repository->root))
		return false;
	repository->folder = file_real_path(
		source->arena, arena_printf(source->arena, "%s/%s", repository->root, path));
	return (file_is_within(repository->folder, repository->root) &&
		file_is_folder(repository->folder)) ||
	       FAIL(source->failure, NOWHERE, "its path \"%s\" is no folder of the checkout %s",
		    path, repository->root);
}

static const char *path_of(const struct app_source *source, const char *name)
{
	return file_path_from(source->arena, source->request->repository.folder, name);
}

/* The app's own file has its namespace in its name, if that is not Argo CD's. */
static const char *own_overrides(const struct app_source *source)
{
	const char *name = text_at(source, source->app, "metadata.name");
	const char *qualified =
		arena_printf(source->arena, ".argocd-source-%s_%s.yaml",
			     text_at(source, source->app, "metadata.namespace"), name);

	return file_exists(path_of(source, qualified))
		       ? qualified
		       : arena_printf(source->arena, ".argocd-source-%s.yaml", name);
}

/* Argo CD drops a mapping that sets nothing, such as "directory: {recurse: false}". */
static const struct value *without_empty_types(const struct value *source, struct arena *arena)
{
	static const char *const types[] = { "helm", "kustomize", "directory" };
	static const char only_modifiers[] =
		"commonAnnotationsEnvsubst forceCommonAnnotations forceCommonLabels "
		"labelIncludeTemplates labelWithoutSelector";

	ARRAY_EACH(type, types) {
		bool sets_something = false;

		VALUE_EACH(setting, value_get(source, *type))
			sets_something |= !value_is_zero(setting) &&
					  !str_is_among(str_of(setting->key), only_modifiers);
		if (!sets_something)
			source = value_without(source, *type, arena);
	}
	return source;
}

/*
 * Argo CD reads the patched source into the old one. So only inside valuesObject does a null
 * remove, and an item of a list keeps the fields of the item that had its place.
 */
static const struct value *overridden(const struct value *old, const struct value *patch,
				      struct arena *arena)
{
	if (value_type(patch) < VALUE_LIST)
		return value_type(patch) == VALUE_NULL ? old : patch;
	if (same_text(patch->key, "valuesObject"))
		return value_merge(old, patch, MERGE_AS_PATCH, arena);

	struct value *merged = patch->type == VALUE_MAP ? value_without(old, "", arena)
							: value_new(VALUE_LIST, arena);
	const struct value *item = value_first(old);

	VALUE_EACH(member, patch) {
		if (member->key)
			value_set(merged, member->key,
				  overridden(value_get(old, member->key), member, arena), arena);
		else
			value_add(merged, NULL, overridden(item, member, arena), arena);
		item = item ? item->next : NULL;
	}
	return merged;
}

/* Makes `merged` the source. */
static bool apply_overrides(struct app_source *source, struct yaml_doc *merged)
{
	const char *names[] = { ".argocd-source.yaml", own_overrides(source) };
	const struct value *settings = value_of_yaml(source->node, source->arena);
	struct position at = yaml_position(source->node);

	if (!yaml_dig(source->app, "spec.sourceHydrator").doc)
		settings = without_empty_types(settings, source->arena);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *path = path_of(source, names[i]);
		const struct value *patch;

		if (strchr(names[i], '/') || file_is_folder(path) ||
		    !file_leads_within(source->arena, path, source->request->repository.root))
			continue;
		if (!inputs_read_value(path, path, source->arena, &patch, source->failure))
			return false;
		if (patch && patch->type != VALUE_MAP)
			return FAIL(source->failure, (struct position){ path, 1, 0 },
				    "this must be a mapping, with keys of a source such as helm");
		settings = overridden(settings, patch, source->arena);
		at = (struct position){ path, 1, 1 };
	}
	if (!yaml_parse(NULL, merged, str_of(value_json(settings, source->arena)), at,
			source->failure))
		return false;
	source->node = yaml_root(merged);
	return field_types_check_source(source->node, source->failure);
}

static bool read_kustomize(struct app_source *source)
{
	struct yaml settings = yaml_get(source->node, "kustomize");

	source->request->type = REQUEST_KUSTOMIZATION;
	source->request->kustomize.edits = value_of_yaml(settings, source->arena);
	source_read_versions(source, settings);
	installation_set_build_options(source->installation, text_at(source, settings, "version"),
				       source->request);
	return true;
}

static bool read_directory(struct app_source *source)
{
	return directory_list(source->request,
			      value_of_yaml(yaml_get(source->node, "directory"), source->arena),
			      source->failure);
}

static bool read_plugin(struct app_source *source)
{
	const char *tool = installation_tool_of_plugin(
		source->installation, text_at(source, source->node, "plugin.name"));

	if (!tool || source_has_our_plugin(source))
		return source_read_plugin(source);
	return same_text(tool, "helm") ? source_read_helm(source) : read_kustomize(source);
}

/* A key of the source decides its type, and else a file in its folder. */
static bool read_by_type(struct app_source *source)
{
	static const struct type {
		const char *key;
		bool (*read)(struct app_source *source);
	} types[] = {
		{ "plugin", read_plugin },
		{ "kustomize", read_kustomize },
		{ "directory", read_directory },
		{ "helm", source_read_helm },
	};
	const struct type *found = NULL;

	ARRAY_EACH(type, types) {
		if (yaml_kind(yaml_get(source->node, type->key)) != YAML_MAPPING)
			continue;
		if (found)
			return FAIL(source->failure, yaml_position(source->node),
				    "Argo CD refuses a source that has both %s and %s; remove one",
				    found->key, type->key);
		found = type;
	}
	if (found)
		return found->read(source);
	if (kustomization_in(source->request->repository.folder, source->arena))
		return read_kustomize(source);
	return file_exists(path_of(source, "Chart.yaml")) ? source_read_helm(source)
							  : read_directory(source);
}

/* Only spec.source may have the root of its repository without saying so. */
static bool only_lends_files(struct yaml app, struct yaml node)
{
	return (yaml_get(node, "ref").doc || yaml_first(yaml_dig(app, "spec.sources")).doc) &&
	       !yaml_text(yaml_get(node, "path")).len && !yaml_get(node, "chart").doc &&
	       !str_starts(yaml_text(yaml_get(node, "repoURL")), "oci://");
}

bool app_sources_read(struct yaml app, struct surroundings where, struct arena *arena,
		      request_list *requests, struct failure *failure)
{
	size_t index = 0;

	if (!field_types_check_app(app, failure))
		return false;
	if (!yaml_text(yaml_dig(app, "metadata.name")).len)
		return FAIL(failure, yaml_position(app), "this Application has no metadata.name");
	if (!yaml_first(first_source(app)).doc)
		return FAIL(failure, yaml_position(app), "this Application has no source");
	EACH_SOURCE(node, app) {
		struct request request = { .name = RENDER_NAME,
					   .source_index = index++,
					   .is_one_of_several = node.limit,
					   .repository.arena = arena,
					   .workspace = where.workspace };
		struct app_source source = {
			app, node, &request, arena, failure, where.installation
		};
		struct yaml_doc merged = { 0 };

		if (!field_types_check_source(node, failure))
			return false;
		if (only_lends_files(app, node))
			continue;
		add_build_variables(&source);

		bool ok = locate(&source) && apply_overrides(&source, &merged) &&
			  read_by_type(&source);

		yaml_free(&merged);
		if (!ok) {
			redact_failure(&request, failure);
			return false;
		}
		VEC_PUSH(requests, request);
	}
	return requests->len ||
	       SKIP(failure, "it renders no resources, since each source only lends its files");
}
