/* A chart, as spec.source.helm or the parameters of our plugin describe it. */
#include "audit/redact.h"
#include "audit/source.h"
#include "base/file.h"
#include "cmp/arguments.h"
#include "cmp/dependencies.h"
#include "cmp/generate.h"
#include "cmp/helm.h"
#include "cmp/schemas.h"
#include "cmp/wrapper.h"
#include "config/values.h"
#include "release/inputs.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

static const char *as_json(struct yaml node, struct arena *arena)
{
	struct buf json = { 0 };

	emit_flow(&json, node);
	return arena_take(arena, &json);
}

static struct pairs read_pairs(struct yaml list, const char *value_key, bool are_strings,
			       struct arena *arena)
{
	VEC(struct pair) pairs = { 0 };

	YAML_EACH_ITEM(item, list)
		if (yaml_is_true(yaml_get(item, "forceString")) == are_strings)
			VEC_PUSH(&pairs,
				 (struct pair){
					 arena_text(arena, yaml_text(yaml_get(item, "name"))),
					 arena_text(arena, yaml_text(yaml_get(item, value_key))) });
	return (struct pairs){ pairs.items, pairs.len };
}

static bool read_helm(struct renderer *renderer, const struct app_source *source,
		      struct parameters *out)
{
	struct arena *arena = renderer->arena;
	struct decoder decoder = { arena, renderer->failure };
	struct str kube_version = yaml_text(source_get(source, "helm.kubeVersion"));
	struct yaml object = source_get(source, "helm.valuesObject");
	struct yaml files = source_get(source, "helm.valueFiles"),
		    versions = source_get(source, "helm.apiVersions");

	*out = (struct parameters){
		.release_name = yaml_keep(source_get(source, "helm.releaseName"), arena),
		.namespace = yaml_keep(source_get(source, "helm.namespace"), arena),
		.kube_version = kube_version.len ? arena_text(arena, kube_version) : NULL,
		.values = yaml_keep(source_get(source, "helm.values"), arena),
		.set = read_pairs(source_get(source, "helm.parameters"), "value", false, arena),
		.set_string =
			read_pairs(source_get(source, "helm.parameters"), "value", true, arena),
		.set_file =
			read_pairs(source_get(source, "helm.fileParameters"), "path", false, arena),
		.skips_crds = yaml_is_true(source_get(source, "helm.skipCrds")),
		.skips_schema = yaml_is_true(source_get(source, "helm.skipSchemaValidation")),
		.skips_tests = yaml_is_true(source_get(source, "helm.skipTests")),
		.ignores_missing_files =
			yaml_is_true(source_get(source, "helm.ignoreMissingValueFiles")),
	};
	if (yaml_kind(object) == YAML_MAPPING)
		out->values = as_json(object, arena);
	if (yaml_type(files) == TYPE_NULL ||
	    (yaml_kind(files) == YAML_SEQUENCE && !yaml_first(files).doc))
		files = (struct yaml){ 0 };
	return decode_texts(decoder, files, "valueFiles", &out->values_files) &&
	       (!yaml_first(versions).doc ||
		decode_texts(decoder, versions, "apiVersions", &out->api_versions));
}

/* The other sources that lend their files under a name, such as $values. */
static bool read_references(struct renderer *renderer, struct repository *repository)
{
	YAML_EACH_ITEM(other, yaml_dig(renderer->app, "spec.sources")) {
		const char *name = yaml_keep(yaml_get(other, "ref"), renderer->arena);
		const char *url =
			arena_text(renderer->arena, yaml_text(yaml_get(other, "repoURL")));

		if (!name)
			continue;

		struct lent_repository lent = { name, workspace_checkout(renderer->workspace, url),
						repository->others };

		if (!lent.root)
			return SKIP(renderer,
				    "the Git repository of $%s has no checkout here; pass --repo "
				    "%s=DIR",
				    name, url);
		repository->others = arena_copy(renderer->arena, &lent, sizeof(lent));
	}
	return true;
}

/* Only once Helm has failed, since this reads every values file. */
static bool learn_secrets(struct renderer *renderer, const struct parameters *parameters,
			  const char *const *argv)
{
	struct failure unused = { 0 };
	struct yaml_doc doc;
	struct yaml values;

	VEC_EACH(pair, &parameters->set)
		redact_learn_pair(&renderer->secrets, pair->key, pair->value);
	VEC_EACH(pair, &parameters->set_string)
		redact_learn_pair(&renderer->secrets, pair->key, pair->value);
	if (yaml_parse(NULL, &doc, str_of(parameters->values), NOWHERE, &unused))
		redact_learn(&renderer->secrets, yaml_root(&doc), renderer->arena);
	for (; *argv; argv++)
		if (same_text(*argv, "--values") && *argv[1] == '/' &&
		    inputs_parse_file(argv[1], renderer->arena, &values, &unused))
			redact_learn(&renderer->secrets, values, renderer->arena);
	return false;
}

bool source_run_helm(struct renderer *renderer, struct app_source *source, enum operation operation)
{
	cmp_set_operation(&source->generation, operation);

	const struct parameters *parameters = &source->generation.parameters;
	const char *const *argv = source->generation.argv.items;
	struct repository repository = source->generation.repository;
	struct failure *failure = renderer->failure;
	struct str values = str_of(parameters->values);

	if (!repository_check_folder(&repository, ".", failure) ||
	    (!parameters->skips_schema && !schemas_check(renderer->arena, failure)))
		return false;

	bool ok = helm_run(argv, values, &source->renders[0], failure);

	if (!ok && dependencies_are_missing(failure))
		ok = workspace_enter_copy(renderer->workspace, &repository.root, renderer->arena,
					  failure) &&
		     (helm_run(argv, values, &source->renders[0], failure) ||
		      (dependencies_build(&repository, failure) &&
		       helm_run(argv, values, &source->renders[0], failure)));
	return (ok && helm_run(argv, values, &source->renders[1], failure)) ||
	       learn_secrets(renderer, parameters, argv);
}

bool source_read_helm(struct renderer *renderer, struct app_source *source)
{
	struct repository repository = { source->root, .arena = renderer->arena };
	struct parameters parameters;
	struct helm_call call;
	text_list argv = { 0 };

	if (!read_helm(renderer, source, &parameters) || !read_references(renderer, &repository) ||
	    !arguments_for_template(&parameters, &repository, &argv, renderer->failure) ||
	    !wrapper_read(argv.items + 1, &call, renderer->arena, renderer->failure))
		return false;
	source->opts_in = call.opts_in;
	source->rendering = call.rendering;
	/* A checkout need not have a .git by which the wrapper would find its root. */
	if (call.opts_in && file_is_within(call.rendering.config.root, source->root))
		source->rendering.config.root = source->root;
	source->generation = (struct generation){ parameters, repository, .argv = call.argv };
	return true;
}

bool source_read_plugin(struct renderer *renderer, struct app_source *source)
{
	struct str name = yaml_text(source_get(source, "plugin.name"));

	if (!str_is(name, "hook2wave") && !str_starts(name, "hook2wave-v"))
		return SKIP(renderer,
			    "only the plugin \"%.*s\" can render it; pass what that prints to "
			    "\"hook2wave check --as-is\"",
			    STR_ARG(name));
	YAML_EACH_ITEM(variable, source_get(source, "plugin.env"))
		setenv(arena_printf(renderer->arena, "ARGOCD_ENV_%.*s",
				    STR_ARG(yaml_text(yaml_get(variable, "name")))),
		       arena_text(renderer->arena, yaml_text(yaml_get(variable, "value"))), true);
	source->opts_in = true;
	source->generation.repository =
		(struct repository){ source->root, .arena = renderer->arena };
	return cmp_prepare_in(&source->generation,
			      as_json(source_get(source, "plugin.parameters"), renderer->arena),
			      &source->rendering, renderer->failure);
}
