#include "evidence/evidence.h"

#include "evidence/containers.h"
#include "evidence/guess.h"
#include "evidence/scripts.h"
#include "k8s/field_path.h"
#include "k8s/pod.h"
#include "yaml/scalar.h"

static bool has_version(struct yaml labels)
{
	YAML_EACH_KEY(key, labels)
		if (guess_is_version(yaml_text(key), yaml_text(yaml_value_of(key))))
			return true;
	return false;
}

static void add_claim_field(struct buf *paths, size_t index, const char *field)
{
	buf_join(paths, "\n", str_of("/spec/volumeClaimTemplates"));
	field_path_add_item(paths, index, str_of(""));
	buf_puts(paths, field);
}

static const char *read_versioned_claims(struct yaml spec, struct arena *arena)
{
	struct buf paths = { 0 };
	size_t count = 0;

	YAML_EACH_ITEM(claim, yaml_get(spec, "volumeClaimTemplates")) {
		if (has_version(yaml_dig(claim, "metadata.labels")))
			add_claim_field(&paths, count, "/metadata/labels");
		if (has_version(yaml_dig(claim, "metadata.annotations")))
			add_claim_field(&paths, count, "/metadata/annotations");
		count++;
	}
	if (!paths.len)
		return NULL;
	/* Argo CD then keeps the live templates, in which Kubernetes has filled these in. */
	for (size_t i = 0; i < count; i++) {
		add_claim_field(&paths, i, "/apiVersion");
		add_claim_field(&paths, i, "/kind");
	}
	return arena_take(arena, &paths);
}

static const char *read_versioned_selector(struct yaml spec, const char *name, struct arena *arena)
{
	YAML_EACH_KEY(key, yaml_dig(spec, "selector.matchLabels")) {
		struct str value = yaml_text(yaml_value_of(key));

		if (guess_label_changes(yaml_text(key), value, name))
			return arena_text(arena, yaml_text(key));
	}
	return NULL;
}

static bool has_port(struct yaml service, unsigned sort)
{
	YAML_EACH_ITEM(port, yaml_dig(service, "spec.ports"))
		if (words_in_name(yaml_text(yaml_get(port, "port")), sort))
			return true;
	return false;
}

static void read_data(struct yaml node, const struct resource *resource,
		      struct summary_options options, struct evidence *evidence)
{
	bool is_secret = kind_equal(resource->kind, KIND_SECRET);

	evidence->keys = data_keys_read(node, is_secret, options.arena);
	VEC_EACH(key, &evidence->keys) {
		evidence->has_long_value |= key->is_long;
		evidence->looks_generated |= key->looks_generated;
	}
	scripts_read(node, is_secret, options.arena, evidence);
	if (!is_secret)
		evidence->crd_groups =
			scripts_read_crd_groups(yaml_get(node, "data"), options.arena);
	if (options.wants_mentions && !is_secret)
		scripts_read_mentions(yaml_get(node, "data"), options.arena, evidence);
}

static bool is_empty(const struct evidence *evidence)
{
	bool tells_of_data = evidence->keys.len || evidence->scripts.len || evidence->mentions.len;

	return !tells_of_data && !evidence->serves_data && !evidence->versioned_claims;
}

void evidence_read(struct yaml node, struct summary_options options, struct resource *resource)
{
	static const struct evidence none = { 0 };
	struct evidence evidence = { 0 };

	if (resource->pod)
		containers_read(yaml_get(pod_find_template(node, resource->row), "spec"), resource,
				options, &evidence);
	if (resource->row->content == CONTENT_DATA)
		read_data(node, resource, options, &evidence);
	if (resource->row->content == CONTENT_BACKENDS) {
		evidence.serves_data = has_port(node, NAME_OF_DATA_PORT);
		evidence.serves_database = has_port(node, NAME_OF_DATABASE_PORT);
	}
	if (kind_equal(resource->kind, KIND_STATEFUL_SET))
		evidence.versioned_claims =
			read_versioned_claims(yaml_get(node, "spec"), options.arena);
	if (resource->pod && resource->row->is_built_in && !resource->is_task)
		evidence.versioned_selector = read_versioned_selector(
			yaml_get(node, "spec"), resource->name, options.arena);
	resource->evidence = &none;
	if (resource->pod || !is_empty(&evidence))
		resource->evidence = arena_copy(options.arena, &evidence, sizeof(evidence));
}
