#include "k8s/immutable.h"

#include "yaml/measure.h"
#include "yaml/scalar.h"

static uint64_t digest_of(struct yaml node, const char *usual)
{
	if (yaml_type(node) == TYPE_COLLECTION)
		return yaml_first(node).doc ? yaml_digest(node, NULL) : 0;
	if (yaml_type(node) == TYPE_NULL || (usual && str_is(yaml_string(node), usual)))
		return 0;
	return yaml_digest(node, NULL);
}

/* Such as 512Mi or 1.5G. */
static double bytes_in(struct yaml quantity)
{
	static const char prefixes[] = "KMGTPE";
	char *unit;
	double bytes = strtod(arena_text(&quantity.doc->decoded, yaml_text(quantity)), &unit);
	const char *prefix = *unit ? strchr(prefixes, *unit == 'k' ? 'K' : *unit) : NULL;

	for (const char *step = prefixes; prefix && step <= prefix; step++)
		bytes *= unit[1] == 'i' ? 1024 : 1000;
	return *unit == 'm' ? bytes / 1000 : bytes;
}

struct fingerprint fingerprint_of(struct yaml node, const struct kind_row *row)
{
	static const char *const data_keys[] = { "data", "stringData", "binaryData" };
	struct fingerprint print = { node.index, .whole = yaml_digest(node, NULL) };

	if (row->size && yaml_dig(node, row->size).doc)
		print.size = bytes_in(yaml_dig(node, row->size));
	ARRAY_EACH(key, data_keys)
		print.data = hash_mix(print.data, digest_of(yaml_get(node, *key), NULL));
	for (size_t i = 0; row->immutable && row->immutable[i].path; i++)
		print.fields[i] =
			digest_of(yaml_dig(node, row->immutable[i].path), row->immutable[i].value);
	return print;
}
