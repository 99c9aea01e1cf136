#include "cmp/parameters.h"

#include "base/spelling.h"
#include "config/values.h"
#include "yaml/scalar.h"

#include <stddef.h>

enum parameter_field { NAME, STRING, ARRAY, MAP, FIELD_COUNT };
enum type { TEXT, SWITCH, EMPTINESS, OPERATION, ANSWER, TEXTS, PAIRS };

#define AT(member) offsetof(struct request, member)
static const struct parameter {
	const char *name;
	enum type type;
	size_t offset;
} table[] = {
	{ "release-name", TEXT, AT(chart.release_name) },
	{ "namespace", TEXT, AT(chart.namespace) },
	{ "values-files", TEXTS, AT(chart.values_files) },
	{ "ignore-missing-value-files", SWITCH, AT(chart.ignores_missing_files) },
	{ "values", TEXT, AT(chart.values) },
	{ "helm-parameters", PAIRS, AT(chart.set) },
	{ "helm-string-parameters", PAIRS, AT(chart.set_string) },
	{ "helm-file-parameters", PAIRS, AT(chart.set_file) },
	{ "kube-version", TEXT, AT(chart.kube_version) },
	{ "api-versions", TEXTS, AT(chart.api_versions) },
	{ "skip-crds", SWITCH, AT(chart.skips_crds) },
	{ "skip-schema-validation", SWITCH, AT(chart.skips_schema) },
	{ "skip-tests", SWITCH, AT(chart.skips_tests) },
	{ "allow-empty", EMPTINESS, AT(opt_in.emptiness) },
	{ "config", TEXT, AT(opt_in.config) },
	{ "inline-config", TEXT, AT(opt_in.inline_config) },
	{ "operation", OPERATION, AT(opt_in.operation) },
	{ "strict", ANSWER, AT(opt_in.strict) },
	{ "ignored-keys", TEXT, AT(opt_in.ignored_keys) },
};

static const enum parameter_field field_of[] = {
	STRING, STRING, STRING, STRING, STRING, ARRAY, MAP
};
static const char *const fields[] = { "name", "string", "array", "map", NULL };

static bool is_empty(struct yaml value)
{
	return !yaml_first(value).doc && !yaml_string(value).len;
}

static bool decode_value(struct decoder decoder, struct yaml node,
			 const struct parameter *parameter, void *target)
{
	int choice = 0;

	switch (parameter->type) {
	case TEXT:
		return decode_text(decoder, node, parameter->name, target);
	case TEXTS:
		return decode_texts(decoder, node, parameter->name, target);
	case PAIRS:
		return decode_pairs(decoder, node, parameter->name, false, target);
	case OPERATION:
		return decode_choice(decoder, node, parameter->name, OPERATION_NAMES, target);
	case ANSWER:
		return decode_choice(decoder, node, parameter->name, CHOICES("false", "true"),
				     target);
	default:
		if (!decode_choice(decoder, node, parameter->name, CHOICES("true", "false"),
				   &choice))
			return false;
		if (parameter->type == SWITCH)
			*(bool *)target = choice == 1;
		else if (choice == 1)
			*(enum emptiness *)target = EMPTY_IS_MEANT;
		return true;
	}
}

static bool decode_entry(struct decoder decoder, struct yaml entry, bool *seen,
			 struct request *request)
{
	const char *names[COUNT_OF(table) + 1] = { 0 };
	struct yaml values[FIELD_COUNT] = { 0 };
	int index;

	for (size_t i = 0; i < COUNT_OF(table); i++)
		names[i] = table[i].name;
	if (!decode_fields(decoder, entry, "a parameter", fields, values) ||
	    !spelling_choose(yaml_text(values[NAME]), names, "parameter", NOWHERE, &index,
			     decoder.failure))
		return false;
	if (seen[index])
		return FAIL(decoder.failure, NOWHERE, "parameter \"%s\" is given twice",
			    names[index]);
	seen[index] = true;

	enum parameter_field wanted = field_of[table[index].type];

	for (enum parameter_field field = STRING; field < FIELD_COUNT; field++)
		if (!is_empty(values[field]) &&
		    (field != wanted ||
		     (field == ARRAY) != (yaml_kind(values[field]) == YAML_SEQUENCE)))
			return FAIL(decoder.failure, NOWHERE,
				    "parameter \"%s\" must be given as \"%s\"", names[index],
				    fields[wanted]);
	return is_empty(values[wanted]) || decode_value(decoder, values[wanted], &table[index],
							(char *)request + table[index].offset);
}

static bool decode_all(struct decoder decoder, struct yaml root, struct request *request)
{
	bool seen[COUNT_OF(table)] = { 0 };

	if (yaml_kind(root) != YAML_SEQUENCE && yaml_type(root) != TYPE_NULL)
		return FAIL(decoder.failure, yaml_position(root),
			    "the parameters must be a JSON array");
	YAML_EACH_ITEM(entry, root)
		if (!decode_entry(decoder, entry, seen, request))
			return false;
	return true;
}

void parameters_describe(struct buf *out)
{
	ARRAY_EACH(parameter, table)
		buf_printf(out, "  %-28s%s\n", parameter->name,
			   parameter->type == SWITCH || parameter->type == EMPTINESS ||
					   parameter->type == ANSWER
				   ? "string: true or false"
				   : fields[field_of[parameter->type]]);
}

bool parameters_decode(struct str json, struct request *request, struct failure *failure)
{
	struct yaml_doc doc;

	request->opt_in = (struct opt_in){ true, true, request->repository.root,
					   .inline_name = "<inline-config>" };

	/* No line: nobody ever sees this JSON. */
	bool ok = yaml_parse(NULL, &doc, json, (struct position){ "ARGOCD_APP_PARAMETERS", 0, 0 },
			     failure) &&
		  decode_all((struct decoder){ request->repository.arena, failure },
			     yaml_root(&doc), request);

	yaml_free(&doc);
	return ok;
}
