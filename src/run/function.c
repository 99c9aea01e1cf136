#include "run/function.h"

#include "config/values.h"
#include "yaml/scalar.h"

static bool decode_call(struct yaml node, const struct config *base, struct config *config,
			struct function_call *call, struct failure *failure)
{
	enum { API_VERSION, KIND, METADATA, RELEASE, NAMESPACE, SPEC, KEY_COUNT };
	static const char *const keys[] = { "apiVersion", "kind", "metadata", "release",
					    "namespace",  "spec", NULL };
	struct yaml values[KEY_COUNT] = { 0 };

	if (!yaml_first(node).doc)
		return true;
	if (config != base)
		*config = config_derive(base);
	if (!decode_fields((struct decoder){ &config->arena, failure }, node,
			   "the functionConfig, whose \"spec\" is the config", keys, values))
		return false;
	*call = (struct function_call){ true, yaml_keep(values[RELEASE], &config->arena),
					yaml_keep(values[NAMESPACE], &config->arena) };
	return !values[SPEC].doc || config_load_node(config, values[SPEC], failure);
}

static const struct document *only_document(const struct release *release)
{
	const struct document *only = NULL;

	VEC_EACH(document, &release->documents) {
		if (only && !document->is_blank)
			return NULL;
		only = document->is_blank ? only : document;
	}
	return only;
}

bool function_read(struct release *release, struct config *config, struct function_call *call,
		   struct failure *failure)
{
	static const char kind[] = "ResourceList";
	const struct document *document = only_document(release);
	struct yaml_doc doc = { 0 };
	struct buf copy = { 0 };
	struct str body = { "", 0 };
	bool ok = !document || spool_view(&release->spool, document->offset + document->marker_len,
					  document->body_len, &copy, &body, failure);

	/* Spares any other input a second parse. */
	if (ok && document && str_contains(body, kind)) {
		ok = yaml_parse(&release->parser, &doc, body, document->at, failure);
		release->is_resource_list =
			ok && str_is(yaml_text(yaml_get(yaml_root(&doc), "kind")), kind);
	}
	if (release->is_resource_list)
		ok = decode_call(yaml_get(yaml_root(&doc), "functionConfig"),
				 release->plan.options.config, config, call, failure);
	yaml_free(&doc);
	buf_free(&copy);
	return ok;
}
