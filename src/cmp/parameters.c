#include "cmp/parameters.h"

#include "base/spelling.h"
#include "config/values.h"
#include "yaml/scalar.h"

enum parameter {
	RELEASE_NAME,
	VALUES_FILES,
	VALUES,
	SET,
	SET_STRING,
	SET_FILE,
	SKIP_CRDS,
	CONFIG,
	OPERATION,
	PARAMETER_COUNT
};
enum field { NAME, STRING, ARRAY, MAP, FIELD_COUNT };

static const char *const names[] = { "release-name",
				     "values-files",
				     "values",
				     "helm-parameters",
				     "helm-string-parameters",
				     "helm-file-parameters",
				     "skip-crds",
				     "config",
				     "operation",
				     NULL };
static const enum field types[] = { STRING, ARRAY, STRING, MAP, MAP, MAP, STRING, STRING, STRING };
static const char *const fields[] = { "name", "string", "array", "map", NULL };

static bool is_empty(struct yaml value)
{
	return !yaml_first(value).doc && !yaml_string(value).len;
}

static bool collect(struct decoder decoder, struct yaml entry, struct yaml *given, bool *seen)
{
	struct yaml values[FIELD_COUNT] = { 0 };
	int index;

	if (!decode_fields(decoder, entry, "a parameter", fields, values) ||
	    !spelling_choose(yaml_text(values[NAME]), names, "parameter", NOWHERE, &index,
			     decoder.failure))
		return false;
	if (seen[index])
		return FAIL(decoder.failure, NOWHERE, "parameter \"%s\" is given twice",
			    names[index]);
	seen[index] = true;
	for (enum field field = STRING; field < FIELD_COUNT; field++) {
		if (is_empty(values[field]))
			continue;
		if (field != types[index] ||
		    (field == ARRAY) != (yaml_kind(values[field]) == YAML_SEQUENCE))
			return FAIL(decoder.failure, NOWHERE,
				    "parameter \"%s\" must be given as \"%s\"", names[index],
				    fields[types[index]]);
		given[index] = values[field];
	}
	return true;
}

static bool decode_string(struct decoder decoder, struct yaml node, const char *name,
			  const char **text)
{
	return !node.doc || decode_text(decoder, node, name, text);
}

static bool decode_all(struct decoder decoder, struct yaml root, struct parameters *parameters)
{
	static const char *const booleans[] = { "true", "false", NULL };
	struct yaml given[PARAMETER_COUNT] = { 0 };
	bool seen[PARAMETER_COUNT] = { 0 };
	int skips_crds = 0, operation = 0;

	if (yaml_kind(root) != YAML_SEQUENCE && yaml_type(root) != TYPE_NULL)
		return FAIL(decoder.failure, yaml_position(root),
			    "the parameters must be a JSON array");
	YAML_EACH_ITEM(entry, root)
		if (!collect(decoder, entry, given, seen))
			return false;

	bool ok =
		decode_string(decoder, given[RELEASE_NAME], names[RELEASE_NAME],
			      &parameters->release_name) &&
		decode_string(decoder, given[VALUES], names[VALUES], &parameters->values) &&
		decode_string(decoder, given[CONFIG], names[CONFIG], &parameters->config) &&
		decode_texts(decoder, given[VALUES_FILES], names[VALUES_FILES],
			     &parameters->values_files) &&
		decode_pairs(decoder, given[SET], names[SET], false, &parameters->set) &&
		decode_pairs(decoder, given[SET_STRING], names[SET_STRING], false,
			     &parameters->set_string) &&
		decode_pairs(decoder, given[SET_FILE], names[SET_FILE], false,
			     &parameters->set_file) &&
		decode_choice(decoder, given[SKIP_CRDS], names[SKIP_CRDS], booleans, &skips_crds) &&
		decode_choice(decoder, given[OPERATION], names[OPERATION], OPERATION_NAMES,
			      &operation);

	parameters->skips_crds = skips_crds == 1;
	parameters->operation = operation;
	return ok;
}

bool parameters_decode(struct str json, struct arena *arena, struct parameters *parameters,
		       struct failure *failure)
{
	struct yaml_doc doc;

	*parameters = (struct parameters){ 0 };

	/* No line: nobody ever sees this JSON. */
	bool ok = yaml_parse(NULL, &doc, json, (struct position){ "ARGOCD_APP_PARAMETERS", 0, 0 },
			     failure) &&
		  decode_all((struct decoder){ arena, failure }, yaml_root(&doc), parameters);

	yaml_free(&doc);
	return ok;
}
