/* What an Application asks of hook2wave, as far as that shows without a checkout. */
#include "app/source.h"
#include "app/sources.h"
#include "base/file.h"
#include "cmp/own_parameters.h"
#include "cmp/parameters.h"
#include "output/ledger.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

/* Stands for the folder of a chart that is not under the current one. */
#define ABSENT_CHART "<chart>"

static const char *chart_of(const struct app_source *source)
{
	const char *path = yaml_keep(yaml_get(source->node, "path"), source->arena);

	return path && file_exists(file_path_from(source->arena, path, "Chart.yaml"))
		       ? path
		       : ABSENT_CHART;
}

/* NULL if it is not there. */
static const char *find_config(const struct app_source *source, const char *name,
			       const char **unread)
{
	const char *path =
		*name == '/' ? name + 1 : file_path_from(source->arena, chart_of(source), name);

	if (file_leads_within(source->arena, path, source->request->repository.root))
		return path;
	*unread = name;
	return NULL;
}

static bool peek_at_plugin(struct app_source *source, const char **unread)
{
	struct opt_in *opt_in = &source->request->opt_in;
	const char *json = emit_flow_text(yaml_dig(source->node, "plugin.parameters"),
					  source->arena),
		   *optional;

	if (!parameters_decode(str_of(json), source->request, source->failure))
		return false;
	opt_in->config = opt_in->config ? find_config(source, opt_in->config, unread)
					: find_config(source, CONFIG_FILE_NAME, &optional);
	return true;
}

static bool peek_at_helm(struct app_source *source, const char **unread)
{
	struct own_parameters own = { 0 };

	YAML_EACH_ITEM(item, yaml_dig(source->node, "helm.fileParameters")) {
		if (!str_is(yaml_text(yaml_get(item, "name")), own_parameter_names[OWN_CONFIG]))
			continue;
		own.values[OWN_CONFIG] =
			find_config(source, yaml_copy(item, "path", source->arena), unread);
		own.values[OWN_ENABLED] = "true";
	}
	YAML_EACH_ITEM(item, yaml_dig(source->node, "helm.parameters")) {
		struct str name = yaml_text(yaml_get(item, "name"));

		if (own_parameters_include(name) &&
		    !own_parameters_take(&own, str_of("--set"), name,
					 yaml_text(yaml_get(item, "value")), source->arena,
					 source->failure))
			return false;
	}
	return own_parameters_decide(&own, chart_of(source), source->request, source->failure);
}

bool app_sources_peek(struct yaml body, struct arena *arena, request_list *requests,
		      const char **unread_config, struct failure *failure)
{
	struct repository here = { file_real_path(arena, "."), .arena = arena };

	*unread_config = NULL;
	if (!here.root)
		return FAIL_ERRNO(failure, NULL, "resolve the current folder");
	EACH_SOURCE(node, body) {
		struct request request = { .source_index = requests->len, .repository = here };
		struct app_source source = { body, node, .request = &request, arena, failure };
		bool ok = true;

		if (source_has_our_plugin(&source))
			ok = peek_at_plugin(&source, unread_config);
		else if (!yaml_get(node, "plugin").doc)
			ok = peek_at_helm(&source, unread_config);
		/* In an ApplicationSet, a parameter's value may be a template. */
		if (!ok && str_contains(str_of(emit_flow_text(node, arena)), "{{")) {
			request.opt_in =
				(struct opt_in){ true, source_has_our_plugin(&source), here.root,
						 .emptiness = EMPTY_IS_WARNED_OF };
			failure->message.len = 0;
		} else if (!ok) {
			failure->at = yaml_position(node);
			return false;
		}
		VEC_PUSH(requests, request);
	}
	return true;
}

bool app_holds_our_output(struct yaml body, struct arena *arena)
{
	EACH_SOURCE(node, body) {
		const char *path = yaml_copy(node, "path", arena);
		folder_entries entries;

		if (!file_list(path, arena, &entries))
			continue;
		if (ledger_is_in(path, arena))
			return true;
		/* A Component of `patches` lies beside its kustomization. */
		VEC_EACH(entry, &entries)
			if (ledger_is_in(entry->path, arena) &&
			    file_exists(file_path_from(arena, entry->path, "kustomization.yaml")))
				return true;
	}
	return false;
}
