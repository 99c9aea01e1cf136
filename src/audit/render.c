#include "audit/render.h"

#include "base/file.h"
#include "release/inputs.h"
#include "yaml/scalar.h"

#include <unistd.h>

static const char *text_at(const struct renderer *renderer, struct yaml node, const char *path)
{
	return arena_text(renderer->arena, yaml_string(yaml_dig(node, path)));
}

static void set_build_variables(const struct renderer *renderer, struct yaml source)
{
	const struct {
		const char *name;
		struct yaml holder;
		const char *path;
	} variables[] = {
		{ "ARGOCD_APP_NAME", renderer->app, "metadata.name" },
		{ "ARGOCD_APP_NAMESPACE", renderer->app, "spec.destination.namespace" },
		{ "ARGOCD_APP_PROJECT_NAME", renderer->app, "spec.project" },
		{ "ARGOCD_APP_SOURCE_PATH", source, "path" },
		{ "ARGOCD_APP_SOURCE_REPO_URL", source, "repoURL" },
		{ "ARGOCD_APP_SOURCE_TARGET_REVISION", source, "targetRevision" },
		{ "ARGOCD_APP_REVISION", source, "targetRevision" },
	};

	ARRAY_EACH(variable, variables)
		if (setenv(variable->name, text_at(renderer, variable->holder, variable->path),
			   true))
			mem_exhausted();
}

static bool locate(struct renderer *renderer, struct app_source *source)
{
	struct chart_address address = { text_at(renderer, source->node, "repoURL"),
					 yaml_keep(yaml_get(source->node, "chart"),
						   renderer->arena),
					 text_at(renderer, source->node, "targetRevision") };
	const char *path = text_at(renderer, source->node, "path");

	if (!*address.url)
		return FAIL(renderer->failure, yaml_position(renderer->app),
			    "a source has no repoURL");
	if (address.name || str_starts(str_of(address.url), "oci://")) {
		bool ok = workspace_chart(renderer->workspace, address, renderer->arena,
					  &source->folder, renderer->failure);

		source->root = source->folder;
		return ok;
	}
	source->root = workspace_checkout(renderer->workspace, address.url);
	if (!source->root)
		return SKIP(renderer, "its Git repository has no checkout here; pass --repo %s=DIR",
			    address.url);
	source->folder = file_real_path(renderer->arena,
					arena_printf(renderer->arena, "%s/%s", source->root, path));
	return (file_is_within(source->folder, source->root) && file_is_folder(source->folder)) ||
	       FAIL(renderer->failure, NOWHERE, "its path \"%s\" is no folder of the checkout %s",
		    path, source->root);
}

static bool read_overrides(struct renderer *renderer, struct app_source *source)
{
	const char *names[] = { arena_printf(renderer->arena, ".argocd-source-%s.yaml",
					     text_at(renderer, renderer->app, "metadata.name")),
				".argocd-source.yaml" };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (!strchr(names[i], '/') &&
		    file_is_within(file_real_path(renderer->arena, names[i]), source->root) &&
		    !inputs_parse_file(names[i], renderer->arena, &source->overrides[i],
				       renderer->failure))
			return false;
	return true;
}

static enum source_type type_of(const struct app_source *source)
{
	static const char *const keys[] = { [SOURCE_HELM] = "helm",
					    [SOURCE_DIRECTORY] = "directory",
					    [SOURCE_KUSTOMIZE] = "kustomize",
					    [SOURCE_PLUGIN] = "plugin" };

	for (enum source_type type = SOURCE_PLUGIN; type > SOURCE_NOTHING; type--)
		if (yaml_kind(source_get(source, keys[type])) == YAML_MAPPING)
			return type;
	if (file_exists("Chart.yaml"))
		return SOURCE_HELM;
	if (file_exists("kustomization.yaml") || file_exists("kustomization.yml") ||
	    file_exists("Kustomization"))
		return SOURCE_KUSTOMIZE;
	return SOURCE_DIRECTORY;
}

bool render_source(struct renderer *renderer, struct yaml node, struct app_source *source)
{
	static bool (*const by_type[])(struct renderer *, struct app_source *) = {
		[SOURCE_HELM] = source_read_helm,
		[SOURCE_DIRECTORY] = source_list_directory,
		[SOURCE_KUSTOMIZE] = source_render_kustomize,
		[SOURCE_PLUGIN] = source_read_plugin,
	};

	*source = (struct app_source){ node, .renders = { -1, -1 } };
	/* It only lends its files to another source. */
	if (yaml_get(node, "ref").doc && !yaml_text(yaml_get(node, "path")).len &&
	    !yaml_get(node, "chart").doc)
		return true;
	set_build_variables(renderer, node);
	if (!locate(renderer, source))
		return false;
	if (chdir(source->folder))
		return FAIL_ERRNO(renderer->failure, source->folder, "enter");
	if (!read_overrides(renderer, source))
		return false;
	source->type = type_of(source);
	if (!by_type[source->type](renderer, source))
		return false;
	return source->type != SOURCE_HELM || source->opts_in ||
	       source_run_helm(renderer, source, OPERATION_ANY);
}
