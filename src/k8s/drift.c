#include "k8s/drift.h"

#include "base/escape.h"
#include "k8s/details.h"
#include "k8s/unstored.h"
#include "yaml/scalar.h"

typedef VEC(struct label) label_list;

static int32_t count_at(struct yaml spec, const char *key)
{
	struct yaml count = yaml_get(spec, key);

	if (yaml_type(count) != TYPE_INT || yaml_number(count) < 0 ||
	    yaml_number(count) > INT32_MAX)
		return NO_COUNT;
	return (int32_t)yaml_number(count);
}

static void add_pointer(struct buf *pointers, const char *path)
{
	for (struct str rest = str_of(path), key; str_split(&rest, '.', &key);)
		escape_pointer_key(pointers, key);
}

struct bundles {
	struct buf placeholders, real;
	token_list certificates;
};

/* Returns the list that its pointer belongs in, on a new line; or NULL. */
static struct buf *sort_bundle(struct bundles *bundles, struct yaml bundle)
{
	struct buf *list = &bundles->placeholders;

	if (yaml_type(bundle) != TYPE_STRING)
		return NULL;
	if (!ca_bundle_is_placeholder(bundle)) {
		list = &bundles->real;
		VEC_PUSH(&bundles->certificates, token_hash(yaml_text(bundle)));
	}
	if (list->len)
		buf_putc(list, '\n');
	return list;
}

static void read_bundles(struct yaml node, const struct kind_row *row, struct arena *arena,
			 struct drift *drift)
{
	struct bundles bundles = { 0 };
	struct buf *list;
	size_t index = 0;

	if (row->ca_bundle && (list = sort_bundle(&bundles, yaml_dig(node, row->ca_bundle))))
		add_pointer(list, row->ca_bundle);
	YAML_EACH_ITEM(webhook, yaml_get(node, "webhooks")) {
		list = sort_bundle(&bundles, yaml_dig(webhook, "clientConfig.caBundle"));
		if (list) {
			webhook_add_path(list, webhook, index);
			buf_puts(list, "/clientConfig/caBundle");
		}
		index++;
	}
	if (bundles.placeholders.len) {
		drift->filled_in = arena_take(arena, &bundles.placeholders);
		drift->filler = "its caBundle is a placeholder that something else fills in";
	}
	if (bundles.real.len)
		drift->ca_bundles = arena_take(arena, &bundles.real);
	drift->certificates = tokens_keep(&bundles.certificates, SIZE_MAX, arena);
}

/* A certificate is public. Its key is left alone. */
static struct token_set read_certificates(struct yaml data, struct arena *arena)
{
	static const char begin_certificate[] = "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0t";
	token_list certificates = { 0 };

	YAML_EACH_KEY(key, data)
		if (str_starts(yaml_text(yaml_value_of(key)), begin_certificate))
			VEC_PUSH(&certificates, token_hash(yaml_text(yaml_value_of(key))));
	return tokens_keep(&certificates, SIZE_MAX, arena);
}

static bool is_written_null(struct yaml value)
{
	return value.doc && yaml_type(value) == TYPE_NULL;
}

static enum job_labels read_job_labels(struct yaml spec)
{
	struct yaml metadata = yaml_dig(spec, "template.metadata"),
		    labels = yaml_get(metadata, "labels");

	if (is_written_null(metadata))
		return JOB_METADATA_NULL;
	if (is_written_null(labels))
		return JOB_LABELS_NULL;
	return labels.doc && yaml_is_zero(labels) ? JOB_LABELS_EMPTY : JOB_LABELS_FINE;
}

static struct token_set read_claim_labels(struct yaml spec, struct arena *arena)
{
	token_list keys = { 0 };

	YAML_EACH_ITEM(claim, yaml_get(spec, "volumeClaimTemplates"))
		YAML_EACH_KEY(key, yaml_dig(claim, "metadata.labels"))
			VEC_PUSH(&keys, token_hash(yaml_text(key)));
	return tokens_keep(&keys, SIZE_MAX, arena);
}

static void add_selected(label_list *labels, struct yaml selector, struct arena *arena)
{
	YAML_EACH_KEY(key, yaml_get(selector, "matchLabels"))
		VEC_PUSH(labels,
			 (struct label){ arena_text(arena, yaml_text(key)),
					 arena_text(arena, yaml_string(yaml_value_of(key))) });
	YAML_EACH_ITEM(expression, yaml_get(selector, "matchExpressions")) {
		struct str key = yaml_text(yaml_get(expression, "key"));
		struct str value = yaml_string(yaml_first(yaml_get(expression, "values")));

		if (str_is(yaml_text(yaml_get(expression, "operator")), "In"))
			VEC_PUSH(labels, (struct label){ arena_text(arena, key),
							 arena_text(arena, value) });
	}
}

/* A path may lead to one selector or to a list of them. */
static void read_selectors(struct yaml node, const struct field *selectors, struct arena *arena,
			   struct drift *drift)
{
	label_list labels = { 0 };

	for (const struct field *selector = selectors; selector->path; selector++) {
		add_selected(&labels, yaml_dig(node, selector->path), arena);
		YAML_EACH_ITEM(item, yaml_dig(node, selector->path))
			add_selected(&labels, item, arena);
	}
	ARENA_TAKE_VEC(arena, &drift->selected, &labels);
}

const struct drift *drift_read(struct yaml node, const struct kind_row *row, struct arena *arena)
{
	struct yaml spec = yaml_get(node, "spec");
	struct drift drift = { .replicas = count_at(spec, "replicas"),
			       .fewest = NO_COUNT,
			       .most = NO_COUNT };

	if (row->scales) {
		drift.fewest = count_at(spec, row->scales->fewest);
		drift.most = count_at(spec, row->scales->most);
		if (drift.most == NO_COUNT)
			drift.most = INT32_MAX;
	}
	if (row->content == CONTENT_RULES && yaml_first(yaml_get(node, "aggregationRule")).doc &&
	    yaml_kind(yaml_get(node, "rules")) == YAML_SEQUENCE) {
		drift.filled_in = "/rules";
		drift.filler = "Kubernetes writes an aggregated role's rules";
	}
	if (row->ca_bundle || row->content == CONTENT_WEBHOOKS)
		read_bundles(node, row, arena, &drift);
	if (row->holds_certificates)
		drift.certificates = read_certificates(yaml_get(node, "data"), arena);
	if (row->selectors)
		read_selectors(node, row->selectors, arena, &drift);
	if (row->is_built_in)
		drift.claim_labels = read_claim_labels(spec, arena);
	if (row->is_built_in && row->runs == RUNS_TEMPLATE)
		drift.job_labels = read_job_labels(spec);
	drift.unstored = unstored_read(node, row, arena);
	drift.lacks_role_group = row->content == CONTENT_SUBJECTS &&
				 yaml_kind(yaml_get(node, "roleRef")) == YAML_MAPPING &&
				 yaml_is_zero(yaml_dig(node, "roleRef.apiGroup"));

	bool has_lists = drift.selected.len || drift.unstored.len || drift.certificates.len ||
			 drift.claim_labels.len;

	if (has_lists || drift.filled_in || drift.job_labels || drift.replicas != NO_COUNT ||
	    row->scales || drift.lacks_role_group)
		return arena_copy(arena, &drift, sizeof(drift));
	return NULL;
}
