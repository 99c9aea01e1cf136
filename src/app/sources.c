#include "app/sources.h"

#include "app/source.h"
#include "base/env.h"
#include "base/file.h"
#include "release/inputs.h"
#include "render/directory.h"
#include "render/redact.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

static const char *text_at(const struct app_source *source, struct yaml node, const char *path)
{
	return arena_text(source->arena, yaml_string(yaml_dig(node, path)));
}

static void add_build_variables(struct app_source *source)
{
	const struct {
		const char *name;
		struct yaml holder;
		const char *path;
	} variables[] = {
		{ "ARGOCD_APP_NAME", source->app, "metadata.name" },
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

static bool locate(struct app_source *source)
{
	const struct workspace *workspace = source->request->workspace;
	struct repository *repository = &source->request->repository;
	struct chart_address address = { text_at(source, source->node, "repoURL"),
					 yaml_keep(yaml_get(source->node, "chart"), source->arena),
					 text_at(source, source->node, "targetRevision") };
	const char *path = text_at(source, source->node, "path");

	if (!*address.url)
		return FAIL(source->failure, yaml_position(source->app), "a source has no repoURL");
	if (address.name || str_starts(str_of(address.url), "oci://")) {
		bool ok = workspace_chart(workspace, address, source->arena, &repository->folder,
					  source->failure);

		repository->root = repository->folder;
		return ok;
	}
	repository->root = workspace_checkout(workspace, address.url, source->arena);
	if (!repository->root)
		return SKIP(source->failure,
			    "its Git repository has no checkout here; pass --repo %s=DIR",
			    address.url);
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

/* The source itself, and then each file that overrides it. */
static struct yaml layer(struct app_source *source, size_t index)
{
	return index ? yaml_root(&source->overrides[index - 1]) : source->node;
}

/* Argo CD merges these key by key, where source_get() takes the strongest whole. */
static void note_merged_mappings(struct app_source *source)
{
	static const char *const paths[] = { "helm.valuesObject", "kustomize.commonLabels",
					     "kustomize.commonAnnotations" };

	ARRAY_EACH(path, paths) {
		size_t count = 0;

		for (size_t i = 0; i <= COUNT_OF(source->overrides); i++)
			count += yaml_first(yaml_dig(layer(source, i), *path)).doc != NULL;
		if (count > 1)
			source->request->inexact = arena_printf(
				source->arena,
				"an .argocd-source file overrides its %s; keep that in one place",
				*path);
	}
}

static bool read_overrides(struct app_source *source)
{
	const char *names[] = { own_overrides(source), ".argocd-source.yaml" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *path = path_of(source, names[i]);

		if (!strchr(names[i], '/') &&
		    file_is_within(file_real_path(source->arena, path),
				   source->request->repository.root) &&
		    !inputs_parse_file(path, source->arena, &source->overrides[i], source->failure))
			return false;
	}
	note_merged_mappings(source);
	return true;
}

static bool is_set(struct app_source *source, struct yaml key)
{
	return !str_is_among(str_of(emit_flow_text(yaml_value_of(key), source->arena)),
			     "null false \"\" [] {}");
}

/* Argo CD drops a mapping that sets nothing, such as "directory: {recurse: false}". */
static bool sets_something(struct app_source *source, struct yaml settings)
{
	YAML_EACH_KEY(key, settings)
		if (is_set(source, key))
			return true;
	return false;
}

/*
 * An overlay adds to a kustomization where Argo CD would replace a value of it, and no verdict
 * rests on an image's tag. So only these settings come out as they do under Argo CD.
 */
static bool is_exact_in_overlay(struct app_source *source, struct yaml key)
{
	return str_is_among(
		       yaml_text(key),
		       "version namespace components patches commonLabels commonAnnotations") &&
	       !(str_starts(yaml_text(key), "common") &&
		 strchr(emit_flow_text(yaml_value_of(key), source->arena), '$'));
}

static bool read_kustomize(struct app_source *source)
{
	static const char *const keys[] = { "namePrefix",   "nameSuffix",	 "namespace",
					    "commonLabels", "commonAnnotations", "patches",
					    "replicas" };
	text_list components = { 0 };
	struct buf lines = { 0 };

	source->request->type = REQUEST_KUSTOMIZATION;
	if (!yaml_first(source_get(source, "kustomize")).doc)
		return true;
	for (size_t i = 0; i <= COUNT_OF(source->overrides); i++)
		YAML_EACH_KEY(key, yaml_get(layer(source, i), "kustomize"))
			if (is_set(source, key) && !is_exact_in_overlay(source, key))
				source->request->inexact = arena_printf(
					source->arena,
					"it has kustomize.%.*s; move that into the kustomization",
					STR_ARG(yaml_text(key)));
	YAML_EACH_ITEM(component, source_get(source, "kustomize.components"))
		VEC_PUSH(&components, arena_text(source->arena, yaml_text(component)));
	ARENA_TAKE_VEC(source->arena, &source->request->components, &components);
	ARRAY_EACH(key, keys) {
		struct yaml value =
			source_get(source, arena_printf(source->arena, "kustomize.%s", *key));

		if (!value.doc)
			continue;
		buf_printf(&lines, "%s: ", *key);
		emit_flow(&lines, value);
		buf_putc(&lines, '\n');
	}
	source->request->overlay = arena_take(source->arena, &lines);
	return true;
}

static bool read_directory(struct app_source *source)
{
	struct directory_settings settings = { yaml_text(source_get(source, "directory.include")),
					       yaml_text(source_get(source, "directory.exclude")),
					       yaml_is_true(
						       source_get(source, "directory.recurse")) };

	if (yaml_is_true(source_get(source, "directory.disableExtensionFilter")))
		source->request->inexact =
			"it has directory.disableExtensionFilter; name each file "
			"*.yaml or *.json instead";
	return directory_list(source->request, settings, source->failure);
}

/* A key of the source decides its type, and else a file in its folder. */
static bool read_by_type(struct app_source *source)
{
	static const struct sign {
		const char *name;
		bool (*read)(struct app_source *source);
	} keys[] = {
		{ "plugin", source_read_plugin },
		{ "kustomize", read_kustomize },
		{ "directory", read_directory },
		{ "helm", source_read_helm },
	}, files[] = {
		{ "kustomization.yaml", read_kustomize },
		{ "kustomization.yml", read_kustomize },
		{ "Kustomization", read_kustomize },
		{ "Chart.yaml", source_read_helm },
	};
	const struct sign *found = NULL;

	ARRAY_EACH(key, keys) {
		struct yaml settings = source_get(source, key->name);

		if (yaml_kind(settings) != YAML_MAPPING ||
		    (key->read != source_read_plugin && !sets_something(source, settings)))
			continue;
		if (found)
			return FAIL(source->failure, yaml_position(source->node),
				    "Argo CD refuses a source that has both %s and %s; remove one",
				    found->name, key->name);
		found = key;
	}
	ARRAY_EACH(file, files)
		if (!found && file_exists(path_of(source, file->name)))
			found = file;
	return found ? found->read(source) : read_directory(source);
}

/* Only spec.source may have the root of its repository without saying so. */
static bool only_lends_files(struct yaml app, struct yaml node)
{
	return (yaml_get(node, "ref").doc || yaml_first(yaml_dig(app, "spec.sources")).doc) &&
	       !yaml_text(yaml_get(node, "path")).len && !yaml_get(node, "chart").doc &&
	       !str_starts(yaml_text(yaml_get(node, "repoURL")), "oci://");
}

bool app_sources_read(struct yaml app, const struct workspace *workspace, struct arena *arena,
		      request_list *requests, struct failure *failure)
{
	size_t index = 0;

	if (str_is(yaml_text(yaml_get(app, "kind")), "ApplicationSet"))
		return SKIP(failure, "it is an ApplicationSet; pipe \"argocd appset generate FILE "
				     "-o yaml\" into hook2wave");
	if (!yaml_text(yaml_dig(app, "metadata.name")).len)
		return FAIL(failure, yaml_position(app), "this Application has no metadata.name");
	if (!yaml_first(first_source(app)).doc)
		return FAIL(failure, yaml_position(app), "this Application has no source");
	EACH_SOURCE(node, app)
	{
		struct request request = { .name = "<render>",
					   .source_index = index++,
					   .repository.arena = arena,
					   .workspace = workspace };
		struct app_source source = { app, node, .request = &request, arena, failure };

		if (only_lends_files(app, node))
			continue;
		add_build_variables(&source);

		bool ok = locate(&source) && read_overrides(&source) && read_by_type(&source);

		ARRAY_EACH(doc, source.overrides)
			yaml_free(doc);
		if (!ok) {
			redact_failure(&request, failure);
			return false;
		}
		VEC_PUSH(requests, request);
	}
	return requests->len ||
	       SKIP(failure, "it renders no resources, since each source only lends its files");
}
