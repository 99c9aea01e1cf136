#include "yaml/measure.h"

#include "yaml/scalar.h"

enum { MOST_ESCAPE_GROWTH = 5 };

static uint64_t digest_mapping(struct yaml mapping, const char *skipped)
{
	yaml_entries entries = yaml_list_entries(mapping);
	uint64_t sum = 0;

	/* Kubernetes treats a null field as an absent one. */
	VEC_EACH(entry, &entries)
		if (yaml_type(entry->value) != TYPE_NULL &&
		    !(skipped && str_is(entry->name, skipped)))
			sum += str_hash(entry->name, yaml_digest(entry->value, NULL));
	free(entries.items);
	return hash_mix('m', sum);
}

uint64_t yaml_digest(struct yaml node, const char *skipped)
{
	enum yaml_type type = yaml_type(node);
	uint64_t hash = 'l';

	if (yaml_kind(node) == YAML_MAPPING)
		return digest_mapping(node, skipped);
	if (type == TYPE_INT || type == TYPE_FLOAT) {
		double number = yaml_number(node) + 0.0;

		memcpy(&hash, &number, sizeof(hash));
		return hash_mix('n', hash);
	}
	if (type != TYPE_COLLECTION)
		return str_hash(yaml_string(node), type == TYPE_STRING ? 's' : 'b');
	YAML_EACH_ITEM(item, node)
		hash = hash_mix(hash, yaml_digest(item, NULL));
	return hash;
}

/* What escaping adds. Go spells `<`, `>` and `&`, like most control characters, as \u escapes. */
static const uint8_t growth[256] = {
	5, 5, 5, 5, 5, 5, 5,	     5,		 5,	    1,	       1,	  5, 5,
	1, 5, 5, 5, 5, 5, 5,	     5,		 5,	    5,	       5,	  5, 5,
	5, 5, 5, 5, 5, 5, ['"'] = 1, ['\\'] = 1, ['<'] = 5, ['>'] = 5, ['&'] = 5,
};

static size_t json_string_size(struct str text)
{
	size_t size = text.len + 2;

	for (size_t at = 0; at < text.len; at++)
		size += growth[(unsigned char)text.ptr[at]];
	return size;
}

static size_t json_size(struct yaml node, size_t limit, struct buf *scratch)
{
	size_t size = 1;

	if (yaml_kind(node) < YAML_MAPPING) {
		enum yaml_type type = yaml_type(node);

		if (type != TYPE_STRING)
			return type == TYPE_NULL ? strlen("null") : yaml_string(node).len;
		scratch->len = 0;
		yaml_append_text(scratch, node);
		return json_string_size(buf_str(scratch));
	}
	for (struct yaml child = yaml_first(node); child.doc && size <= limit;
	     child = yaml_next(child))
		size += json_size(child, limit - size, scratch) + 1;
	return size < 2 ? 2 : size;
}

size_t yaml_json_size(struct yaml node, size_t limit)
{
	struct buf scratch = { 0 };
	size_t size = json_size(node, limit, &scratch);

	buf_free(&scratch);
	return size;
}

static bool is_surely_below(struct yaml root, size_t limit)
{
	const struct yaml_doc *doc = root.doc;
	size_t most = doc->bulk.literal + doc->bulk.quoted + 2 * doc->bulk.breaks +
		      doc->nodes.len * MOST_JSON_GROWTH + doc->bulk.skimmed;

	if (most * (MOST_ESCAPE_GROWTH + 1) < limit)
		return true;
	for (const char *byte = "\t\"\\<>&"; *byte && most < limit; byte++)
		most += str_count(doc->text, *byte) *
			(*byte == '\\' ? MOST_ESCAPE_GROWTH : growth[(unsigned char)*byte]);
	return most < limit;
}

bool yaml_json_reaches(struct yaml node, size_t limit)
{
	/* The bulk is of the whole text, and says nothing of what base64 stands for. */
	bool has_bulk = node.index == 0 && !node.doc->has_binary;

	/* Each node but the root has a comma, colon or bracket of its own. */
	if (has_bulk && (node.doc->bulk.literal + node.doc->nodes.len > limit ||
			 node.doc->bulk.skimmed_least > limit))
		return true;
	if (has_bulk && !node.doc->has_anchors && is_surely_below(node, limit))
		return false;
	if (!node.doc->bulk.skimmed || node.index)
		return yaml_json_size(node, limit) >= limit;

	struct failure unused = { 0 };
	struct yaml_doc whole;
	bool reaches = yaml_parse(NULL, &whole, node.doc->text, node.doc->origin, &unused) &&
		       yaml_json_size(yaml_root(&whole), limit) >= limit;

	yaml_free(&whole);
	buf_free(&unused.message);
	return reaches;
}
