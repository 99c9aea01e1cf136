#include "k8s/details.h"

#include "base/spelling.h"
#include "k8s/field_path.h"
#include "k8s/pod.h"
#include "yaml/measure.h"
#include "yaml/scalar.h"

enum { MOST_NAMED = 32, MOST_GUARDED = 256 };
/* Of a caBundle, such as "Cg==". */
enum { LONGEST_PLACEHOLDER = 12 };

static const struct details no_details = { 0 };

static const struct {
	const char *plural;
	enum writable kind;
} writables[] = {
	{ "secrets", WRITES_SECRETS },
	{ "configmaps", WRITES_CONFIG_MAPS },
	{ "validatingwebhookconfigurations", WRITES_WEBHOOKS },
	{ "mutatingwebhookconfigurations", WRITES_WEBHOOKS },
	{ "customresourcedefinitions", WRITES_CRDS },
	{ "*", WRITES_ANYTHING },
};

uint64_t rights_token(enum writable kind, uint64_t name)
{
	return hash_mix(kind, name);
}

bool ca_bundle_is_placeholder(struct yaml ca_bundle)
{
	return yaml_type(ca_bundle) == TYPE_STRING &&
	       yaml_text(ca_bundle).len <= LONGEST_PLACEHOLDER;
}

void webhook_add_path(struct buf *path, struct yaml webhook, size_t index)
{
	buf_puts(path, "/webhooks");
	field_path_add_item(path, index, yaml_string(yaml_get(webhook, "name")));
}

static bool lists(struct yaml sequence, const char *const *words)
{
	YAML_EACH_ITEM(item, sequence)
		if (spelling_find(yaml_text(item), words) >= 0)
			return true;
	return false;
}

static void read_definition(struct yaml node, const struct definer *definer, struct arena *arena,
			    struct details *details)
{
	const char *group = yaml_keep(yaml_dig(node, definer->group_path), arena);

	details->defined =
		(struct kind){ group ? group : definer->group,
			       arena_text(arena, yaml_text(yaml_dig(node, definer->name_path))) };
	details->plural = yaml_keep(yaml_dig(node, "spec.names.plural"), arena);
	details->defines_cluster_scope =
		str_is(yaml_text(yaml_dig(node, "spec.scope")), "Cluster") || !*definer->group_path;
}

static void read_backup_labels(struct yaml node, struct arena *arena, struct details *details)
{
	yaml_entries entries = yaml_list_entries(yaml_dig(node, "spec.template.metadata.labels"));

	if (!entries.len) {
		entries = yaml_list_entries(yaml_dig(node, "metadata.labels"));
		details->backup_labels_are_own = true;
	}

	struct label *labels = arena_alloc(arena, entries.len * sizeof(*labels));

	for (size_t i = 0; i < entries.len; i++)
		labels[i] =
			(struct label){ arena_text(arena, entries.items[i].name),
					arena_text(arena, yaml_string(entries.items[i].value)) };
	details->backup_labels.items = labels;
	details->backup_labels.len = entries.len;
	free(entries.items);
}

static unsigned writable_by(struct yaml rule)
{
	const char *const *groups =
		CHOICES("", "*", "admissionregistration.k8s.io", "apiextensions.k8s.io");
	unsigned kinds = 0;

	/* All the resources of an operator's own group are none of these. */
	if (!lists(yaml_get(rule, "apiGroups"), groups) ||
	    !lists(yaml_get(rule, "verbs"), CHOICES("update", "patch", "*")))
		return 0;
	ARRAY_EACH(writable, writables)
		if (lists(yaml_get(rule, "resources"), CHOICES(writable->plural)))
			kinds |= writable->kind;
	return kinds;
}

static void read_role(struct yaml node, struct summary_options options, struct details *details)
{
	token_list named = { 0 }, mentions = { 0 };

	YAML_EACH_ITEM(rule, yaml_get(node, "rules")) {
		struct yaml names = yaml_get(rule, "resourceNames");
		unsigned kinds = writable_by(rule);

		if (!yaml_first(names).doc)
			details->rights.any_name |= kinds;
		YAML_EACH_ITEM(name, names) {
			for (unsigned kind = 1; kind <= kinds; kind <<= 1)
				if (kinds & kind)
					VEC_PUSH(&named, rights_token((enum writable)kind,
								      token_hash(yaml_text(name))));
			if (options.wants_mentions)
				tokens_add_word(&mentions, yaml_text(name));
		}
	}
	details->rights.named = tokens_keep(&named, MOST_NAMED, options.arena);
	details->resource_names = tokens_keep(&mentions, SIZE_MAX, options.arena);
}

static void add_guarded(token_list *guarded, struct str group, struct yaml plurals)
{
	for (struct yaml item = yaml_first(plurals); item.doc && guarded->len < MOST_GUARDED;
	     item = yaml_next(item)) {
		struct str plural = yaml_text(item);

		if (str_is(plural, "*/*"))
			plural = str_of("*");
		VEC_PUSH(guarded, token_of_pair(group, plural));
	}
}

/* Whether a selector takes that namespace, which is assumed to have no label but its name. */
static bool selects_namespace(struct yaml selector, const char *name)
{
	static const char name_label[] = "kubernetes.io/metadata.name";

	YAML_EACH_KEY(key, yaml_get(selector, "matchLabels"))
		if (!str_is(yaml_text(key), name_label) ||
		    !str_is(yaml_text(yaml_value_of(key)), name))
			return false;
	YAML_EACH_ITEM(term, yaml_get(selector, "matchExpressions")) {
		struct yaml values = yaml_get(term, "values");
		bool is_there = str_is(yaml_text(yaml_get(term, "key")), name_label) &&
				(!yaml_first(values).doc || lists(values, CHOICES(name)));

		if (is_there != str_is_among(yaml_text(yaml_get(term, "operator")), "In Exists"))
			return false;
	}
	return true;
}

static struct token_set read_guarded(struct yaml webhook, struct arena *arena)
{
	struct str home = yaml_text(yaml_dig(webhook, "clientConfig.service.namespace"));
	token_list guarded = { 0 };

	if (!selects_namespace(yaml_get(webhook, "namespaceSelector"), arena_text(arena, home)) ||
	    yaml_first(yaml_get(webhook, "objectSelector")).doc ||
	    yaml_first(yaml_get(webhook, "matchConditions")).doc)
		return (struct token_set){ 0 };
	YAML_EACH_ITEM(rule, yaml_get(webhook, "rules")) {
		if (!lists(yaml_get(rule, "operations"), CHOICES("CREATE", "*")))
			continue;
		YAML_EACH_ITEM(group, yaml_get(rule, "apiGroups"))
			add_guarded(&guarded, yaml_text(group), yaml_get(rule, "resources"));
	}
	return tokens_keep(&guarded, MOST_GUARDED, arena);
}

static void read_webhooks(struct yaml node, struct arena *arena, struct details *details)
{
	VEC(struct webhook) webhooks = { 0 };

	YAML_EACH_ITEM(webhook, yaml_get(node, "webhooks")) {
		struct yaml service = yaml_dig(webhook, "clientConfig.service"),
			    ca = yaml_dig(webhook, "clientConfig.caBundle");
		bool ignores = str_is(yaml_text(yaml_get(webhook, "failurePolicy")), "Ignore");
		struct buf path = { 0 };

		webhook_add_path(&path, webhook, webhooks.len);
		VEC_PUSH(
			&webhooks,
			(struct webhook){ arena_take(arena, &path),
					  yaml_keep(yaml_get(service, "name"), arena),
					  yaml_keep(yaml_get(service, "namespace"), arena),
					  read_guarded(webhook, arena), !ignores, ignores,
					  yaml_string(ca).len > LONGEST_PLACEHOLDER,
					  ca_bundle_is_placeholder(ca),
					  yaml_first(yaml_get(webhook, "namespaceSelector")).doc });
	}
	ARENA_TAKE_VEC(arena, &details->webhooks, &webhooks);
}

static void read_service(struct yaml spec, struct arena *arena, struct details *details)
{
	details->selector = pod_label_tokens(yaml_get(spec, "selector"), arena);
	details->reaches_unready_pods = yaml_is_true(yaml_get(spec, "publishNotReadyAddresses"));
}

static bool is_empty(const struct details *d)
{
	bool has_rights = d->rights.any_name || d->rights.named.len || d->resource_names.len;

	return !has_rights && !d->webhooks.len && !d->selector.len && !d->waits_for_consumer &&
	       !d->data_digest;
}

const struct details *details_read(struct yaml node, const struct kind_row *row,
				   struct summary_options options)
{
	struct arena *arena = options.arena;
	struct details details = { 0 };

	if (row->defines)
		read_definition(node, row->defines, arena, &details);
	else if (row->backups == BACKUPS_TAKE_TEMPLATE_LABELS)
		read_backup_labels(node, arena, &details);
	else if (row->content == CONTENT_DATA && options.wants_data_digests)
		details.data_digest = yaml_digest(node, "metadata");
	else if (row->content == CONTENT_RULES)
		read_role(node, options, &details);
	else if (row->content == CONTENT_BACKENDS)
		read_service(yaml_get(node, "spec"), arena, &details);
	else if (row->content == CONTENT_WEBHOOKS)
		read_webhooks(node, arena, &details);
	else if (row->content == CONTENT_BINDING_MODE)
		details.waits_for_consumer = str_is(yaml_text(yaml_get(node, "volumeBindingMode")),
						    "WaitForFirstConsumer");
	if (!row->defines && !row->backups && is_empty(&details))
		return &no_details;
	return arena_copy(arena, &details, sizeof(details));
}
