#include "k8s/manifest.h"

#include "base/utf8.h"
#include "yaml/lines.h"
#include "yaml/scalar.h"

static struct str find_template(struct str text)
{
	static const char prefix[] = "# Source: ";
	struct str comments = str_slice(text, 0, skip_to_token(text, 0));

	for (struct str line; str_split(&comments, '\n', &line);)
		if (str_starts(line, prefix))
			return str_trim(str_slice(line, strlen(prefix), line.len));
	return str_of("");
}

static bool is_resource(struct yaml node)
{
	struct yaml kind = yaml_get(node, "kind");

	return yaml_type(kind) == TYPE_STRING && yaml_text(kind).len;
}

/* kubectl and Argo CD go by `items`, whatever the kind. */
static bool is_list(struct yaml node)
{
	struct yaml items = yaml_get(node, "items");
	struct str kind = yaml_text(yaml_get(node, "kind"));
	bool is_empty = items.doc && str_ends(kind, "List") && !yaml_get(node, "spec").doc &&
			!yaml_get(node, "status").doc;

	return yaml_kind(items) == YAML_SEQUENCE ||
	       (yaml_type(items) == TYPE_NULL && (is_empty || str_is(kind, "List")));
}

static bool is_progress(struct str line)
{
	static const char *const starts[] = { "Pulled: ",
					      "Digest: ",
					      "Saving ",
					      "Downloading ",
					      "Already downloaded ",
					      "Deleting outdated charts",
					      "Dependency ",
					      "Getting updates for ",
					      "Hang tight while ",
					      "...Successfully got an update",
					      "Update Complete." };

	ARRAY_EACH(start, starts)
		if (str_starts(line, *start))
			return true;
	return false;
}

bool manifest_is_helm_progress(struct str text)
{
	bool has_progress = false;

	for (struct str rest = utf8_skip_bom(text), line; str_split(&rest, '\n', &line);) {
		if (str_trim(line).len && !is_progress(line))
			return false;
		has_progress |= str_trim(line).len > 0;
	}
	return has_progress;
}

static bool check_items(struct yaml items, bool has_item_kind, struct failure *failure)
{
	YAML_EACH_ITEM(item, items) {
		if (!is_resource(item) && !(has_item_kind && yaml_get(item, "metadata").doc &&
					    !yaml_get(item, "apiVersion").doc))
			return FAIL(failure, yaml_position(item),
				    "this item of a List has no kind");
		if (is_list(item))
			return FAIL(failure, yaml_position(item),
				    "a List inside a List, which Argo CD does not unpack");
	}
	return true;
}

bool manifest_read(struct yaml_doc *doc, struct manifest *manifest, struct failure *failure)
{
	struct yaml root = yaml_root(doc);

	*manifest = (struct manifest){ .template = find_template(utf8_skip_bom(doc->text)) };
	if (is_resource(root) && is_list(root)) {
		manifest->type = MANIFEST_LIST;
		manifest->first = yaml_first(yaml_get(root, "items"));
		struct str kind = yaml_text(yaml_get(root, "kind"));

		manifest->item_type = (struct type_meta){
			yaml_text(yaml_get(root, "apiVersion")),
			str_slice(kind, 0, str_ends(kind, "List") ? kind.len - strlen("List") : 0)
		};
		return check_items(yaml_get(root, "items"), manifest->item_type.kind.len, failure);
	}
	if (is_resource(root)) {
		manifest->type = MANIFEST_RESOURCE;
		manifest->first = root;
	} else if (yaml_get(root, "apiVersion").doc || yaml_get(root, "metadata").doc) {
		return FAIL(failure, yaml_position(root), "this resource has no kind");
	} else if (yaml_type(root) != TYPE_NULL &&
		   !(yaml_kind(root) == YAML_MAPPING && !yaml_first(root).doc)) {
		manifest->type = MANIFEST_OTHER;
	}
	return true;
}
