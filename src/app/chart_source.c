/* A chart, as spec.source.helm or the parameters of our plugin describe it. */
#include "app/source.h"
#include "cmp/own_parameters.h"
#include "cmp/plugin.h"
#include "render/arguments.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

/* With the value that Argo CD would pass to the wrapper. */
static bool take_own(struct app_source *source, const char *flag, struct pair pair,
		     struct own_parameters *own)
{
	const struct request *request = source->request;

	if (!same_text(flag, "--set-file"))
		pair.value = arguments_substitute(request, pair.value);
	else if (!arguments_substitute_path(request, &pair.value, "file parameter",
					    source->failure) ||
		 !repository_resolve(&request->repository, pair.value, "file parameter",
				     &pair.value, source->failure))
		return false;
	return own_parameters_take(own, str_of(flag), str_of(pair.key), str_of(pair.value),
				   source->arena, source->failure);
}

/* Those that Helm gets with that flag go into `pairs`, and ours into `own`. */
static bool read_parameters(struct app_source *source, const char *flag, struct pairs *pairs,
			    struct own_parameters *own)
{
	bool are_files = same_text(flag, "--set-file"), ok = true;
	VEC(struct pair) list = { 0 };

	YAML_EACH_ITEM(item, yaml_dig(source->node,
				      are_files ? "helm.fileParameters" : "helm.parameters")) {
		struct pair pair = { yaml_copy(item, "name", source->arena),
				     yaml_copy(item, are_files ? "path" : "value", source->arena) };

		if (yaml_is_true(yaml_get(item, "forceString")) != same_text(flag, "--set-string"))
			continue;
		if (own_parameters_include(str_of(pair.key)))
			ok = ok && take_own(source, flag, pair, own);
		else
			VEC_PUSH(&list, pair);
	}
	ARENA_TAKE_VEC(source->arena, pairs, &list);
	return ok;
}

/* Argo CD keeps only its numbers, so that v1.31.4-eks is no pre-release. */
static const char *kube_version(struct yaml node, struct arena *arena)
{
	const char *given = yaml_keep(node, arena);

	if (!given)
		return NULL;

	const char *numbers = given + (*given == 'v');
	size_t len = strspn(numbers, "0123456789.");

	return len ? arena_text(arena, (struct str){ numbers, len }) : given;
}

static struct texts texts_of(struct yaml list, struct arena *arena)
{
	text_list all = { 0 };
	struct texts texts;

	YAML_EACH_ITEM(item, list)
		VEC_PUSH(&all, arena_text(arena, yaml_text(item)));
	ARENA_TAKE_VEC(arena, &texts, &all);
	return texts;
}

void source_read_versions(struct app_source *source, struct yaml settings)
{
	struct chart_settings *chart = &source->request->chart;

	chart->kube_version = kube_version(yaml_get(settings, "kubeVersion"), source->arena);
	chart->api_versions = texts_of(yaml_get(settings, "apiVersions"), source->arena);
}

static bool read_settings(struct app_source *source, struct chart_settings *chart)
{
	struct arena *arena = source->arena;
	struct yaml helm = yaml_get(source->node, "helm"), object = yaml_get(helm, "valuesObject");

	*chart = (struct chart_settings){
		.release_name = yaml_keep(yaml_get(helm, "releaseName"), arena),
		.namespace = yaml_keep(yaml_get(helm, "namespace"), arena),
		.values = yaml_keep(yaml_get(helm, "values"), arena),
		.values_files = texts_of(yaml_get(helm, "valueFiles"), arena),
		.skips_crds = yaml_is_true(yaml_get(helm, "skipCrds")),
		.skips_schema = yaml_is_true(yaml_get(helm, "skipSchemaValidation")),
		.skips_tests = yaml_is_true(yaml_get(helm, "skipTests")),
		.skips_repeated_files = true,
		.ignores_missing_files = yaml_is_true(yaml_get(helm, "ignoreMissingValueFiles")),
	};
	if (yaml_kind(object) == YAML_MAPPING)
		chart->values = emit_flow_text(object, arena);
	source_read_versions(source, helm);
	VEC_EACH(file, &chart->values_files)
		if (strstr(*file, "://"))
			return SKIP(
				source->failure,
				"its values file \"%s\" is not in the repository; pass what "
				"\"argocd app manifests\" prints to \"hook2wave check --as-is\"",
				*file);
	return true;
}

/* The other sources that lend their files under a name, such as $values. */
static bool read_references(struct app_source *source, struct repository *repository)
{
	YAML_EACH_ITEM(other, yaml_dig(source->app, "spec.sources")) {
		const char *name = yaml_keep(yaml_get(other, "ref"), source->arena);
		const char *url = yaml_copy(other, "repoURL", source->arena);

		if (!name)
			continue;

		struct lent_repository lent = {
			name, workspace_checkout(source->request->workspace, url, source->arena),
			repository->others
		};

		if (!lent.root)
			return SKIP(source->failure,
				    "the Git repository of $%s has no checkout here; pass --repo "
				    "%s=DIR",
				    name, url);
		repository->others = arena_copy(source->arena, &lent, sizeof(lent));
	}
	return true;
}

bool source_read_helm(struct app_source *source)
{
	struct request *request = source->request;
	struct chart_settings *chart = &request->chart;
	struct own_parameters own = { 0 };

	return read_settings(source, chart) && read_references(source, &request->repository) &&
	       read_parameters(source, "--set", &chart->set, &own) &&
	       read_parameters(source, "--set-string", &chart->set_string, &own) &&
	       read_parameters(source, "--set-file", &chart->set_file, &own) &&
	       arguments_for_template(request, source->failure) &&
	       own_parameters_decide(&own, ".", request, source->failure) &&
	       repository_check_folder(&request->repository, ".", source->failure);
}

bool source_has_our_plugin(struct app_source *source)
{
	struct str name = yaml_text(yaml_dig(source->node, "plugin.name"));

	return str_is(name, "hook2wave") || str_starts(name, "hook2wave-v");
}

bool source_read_plugin(struct app_source *source)
{
	struct arena *arena = source->arena;

	if (!source_has_our_plugin(source))
		return SKIP(
			source->failure,
			"only the plugin \"%.*s\" can render it. If that just runs Helm or "
			"Kustomize, say so in the config, as argocd.plugins; or else pass what it "
			"prints to \"hook2wave check --as-is\"",
			STR_ARG(yaml_text(yaml_dig(source->node, "plugin.name"))));
	YAML_EACH_ITEM(variable, yaml_dig(source->node, "plugin.env"))
		variable_add(
			&source->request->variables,
			arena_printf(arena, "ARGOCD_ENV_%s", yaml_copy(variable, "name", arena)),
			yaml_copy(variable, "value", arena), arena);
	return plugin_read(source->request,
			   emit_flow_text(yaml_dig(source->node, "plugin.parameters"), arena),
			   source->failure);
}
