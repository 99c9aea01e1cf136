#include "k8s/details.h"

#include "base/spelling.h"
#include "k8s/pod.h"
#include "yaml/measure.h"
#include "yaml/scalar.h"

enum { LONGEST_SCRIPT = 65536, MOST_SCRIPTS = 64, MOST_NAMED = 32, MOST_GUARDED = 256 };
/* Of a caBundle, such as "Cg==". */
enum { LONGEST_PLACEHOLDER = 12 };

static const struct details no_details = { 0 };

/* An object of this kind defines another kind, whose group is fixed or at a path. */
static const struct definer {
	struct kind kind;
	const char *name_path, *group_path, *group;
} definers[] = {
	{ { "apiextensions.k8s.io", "CustomResourceDefinition" },
	  "spec.names.kind",
	  "spec.group",
	  "" },
	{ { "apiextensions.crossplane.io", "CompositeResourceDefinition" },
	  "spec.names.kind",
	  "spec.group",
	  "" },
	{ { "kro.run", "ResourceGraphDefinition" },
	  "spec.schema.kind",
	  "spec.schema.group",
	  "kro.run" },
	{ { "templates.gatekeeper.sh", "ConstraintTemplate" },
	  "spec.crd.spec.names.kind",
	  "",
	  "constraints.gatekeeper.sh" },
};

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

static bool is_script(struct yaml key)
{
	struct yaml value = yaml_follow(yaml_next(key));
	struct str raw = str_slice(value.doc->text, yaml_node(value)->start, yaml_node(value)->end);
	size_t first_line = yaml_kind(value) == YAML_BLOCK ? str_find(raw, 0, '\n')
							   : yaml_kind(value) == YAML_QUOTED;

	return raw.len <= LONGEST_SCRIPT &&
	       (str_ends(yaml_text(key), ".sh") || str_ends(yaml_text(key), ".py") ||
		str_starts(str_trim(str_slice(raw, first_line, raw.len)), "#!"));
}

static void read_scripts(struct yaml data, struct arena *arena, struct details *details)
{
	VEC(struct script) scripts = { 0 };

	YAML_EACH_KEY(key, data)
		if (scripts.len < MOST_SCRIPTS && is_script(key))
			VEC_PUSH(&scripts,
				 (struct script){
					 token_hash(yaml_text(key)),
					 commands_read_script(yaml_text(yaml_next(key)), arena) });
	details->scripts.items = ARENA_COPY_VEC(arena, &scripts);
	details->scripts.len = scripts.len;
	free(scripts.items);
}

static void read_mentions_in_data(struct yaml data, struct arena *arena, struct details *details)
{
	token_list tokens = { 0 };
	struct buf text = { 0 };

	YAML_EACH_KEY(key, data) {
		text.len = 0;
		yaml_append_text(&text, key);
		buf_putc(&text, ' ');
		yaml_append_text(&text, yaml_next(key));
		for (struct str rest = buf_str(&text), line; str_split(&rest, '\n', &line);)
			if (str_contains_nocase(line, "job"))
				tokens_add_text(&tokens, line);
	}
	details->mentions = tokens_keep(&tokens, SIZE_MAX, arena);
	buf_free(&text);
}

static unsigned writable_by(struct yaml rule)
{
	unsigned kinds = 0;

	if (lists(yaml_get(rule, "verbs"), CHOICES("update", "patch", "*")))
		ARRAY_EACH(writable, writables)
			kinds |= lists(yaml_get(rule, "resources"), CHOICES(writable->plural))
					 ? writable->kind
					 : 0;
	/* All the resources of an operator's own group are none of these. */
	return lists(yaml_get(rule, "apiGroups"),
		     CHOICES("", "*", "admissionregistration.k8s.io", "apiextensions.k8s.io"))
		       ? kinds
		       : 0;
}

static void read_role(struct yaml node, struct summary_options options, struct details *details)
{
	token_list named = { 0 }, mentions = { 0 };

	YAML_EACH_ITEM(rule, yaml_get(node, "rules")) {
		struct yaml names = yaml_get(rule, "resourceNames");
		unsigned kinds = writable_by(rule);

		details->rights.any_name |= yaml_first(names).doc ? 0 : kinds;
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
	details->mentions = tokens_keep(&mentions, SIZE_MAX, options.arena);
}

static struct token_set read_guarded(struct yaml webhook, struct arena *arena)
{
	token_list guarded = { 0 };

	if (yaml_first(yaml_get(webhook, "namespaceSelector")).doc ||
	    yaml_first(yaml_get(webhook, "objectSelector")).doc ||
	    yaml_first(yaml_get(webhook, "matchConditions")).doc)
		return (struct token_set){ 0 };
	YAML_EACH_ITEM(rule, yaml_get(webhook, "rules")) {
		if (!lists(yaml_get(rule, "operations"), CHOICES("CREATE", "*")))
			continue;
		YAML_EACH_ITEM(group, yaml_get(rule, "apiGroups"))
			for (struct yaml plural = yaml_first(yaml_get(rule, "resources"));
			     plural.doc && guarded.len < MOST_GUARDED; plural = yaml_next(plural))
				VEC_PUSH(&guarded, token_of_pair(yaml_text(group),
								 str_is(yaml_text(plural), "*/*")
									 ? str_of("*")
									 : yaml_text(plural)));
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

		VEC_PUSH(&webhooks,
			 (struct webhook){ yaml_keep(yaml_get(service, "name"), arena),
					   yaml_keep(yaml_get(service, "namespace"), arena),
					   read_guarded(webhook, arena), !ignores, ignores,
					   yaml_string(ca).len > LONGEST_PLACEHOLDER,
					   ca_bundle_is_placeholder(ca) });
	}
	details->webhooks.items = ARENA_COPY_VEC(arena, &webhooks);
	details->webhooks.len = webhooks.len;
	free(webhooks.items);
}

static void read_service(struct yaml node, struct arena *arena, struct details *details)
{
	details->selector = pod_label_tokens(yaml_dig(node, "spec.selector"), arena);
	YAML_EACH_ITEM(port, yaml_dig(node, "spec.ports"))
		details->serves_data |=
			words_in_name(yaml_text(yaml_get(port, "port")), NAME_OF_DATA_PORT) != 0;
}

static bool is_empty(const struct details *d)
{
	return !d->defined.name && !d->backup_labels.len && !d->backup_labels_are_own &&
	       !d->mentions.len && !d->scripts.len && !d->webhooks.len && !d->rights.any_name &&
	       !d->rights.named.len && !d->selector.len && !d->waits_for_consumer &&
	       !d->data_digest;
}

const struct details *details_read(struct yaml node, struct kind kind,
				   struct summary_options options)
{
	struct arena *arena = options.arena;
	struct details details = { 0 };

	ARRAY_EACH(definer, definers)
		if (kind_equal(kind, definer->kind))
			read_definition(node, definer, arena, &details);
	if (options.wants_data_digests &&
	    (kind_equal(kind, KIND_CONFIG_MAP) || kind_equal(kind, KIND_SECRET)))
		details.data_digest = yaml_digest(node, "metadata");
	if (kind_equal(kind, KIND_CONFIG_MAP) && options.wants_mentions)
		read_mentions_in_data(yaml_get(node, "data"), arena, &details);
	if (kind_equal(kind, KIND_CONFIG_MAP))
		read_scripts(yaml_get(node, "data"), arena, &details);
	else if (kind_equal(kind, KIND_SECRET))
		read_scripts(yaml_get(node, "stringData"), arena, &details);
	else if (kind_equal(kind, KIND_ROLE) || kind_equal(kind, KIND_CLUSTER_ROLE))
		read_role(node, options, &details);
	else if (kind_equal(kind, KIND_SERVICE))
		read_service(node, arena, &details);
	else if (kind_is_webhook_configuration(kind))
		read_webhooks(node, arena, &details);
	else if (kind_equal(kind, KIND_VELERO_SCHEDULE))
		read_backup_labels(node, arena, &details);
	else if (kind_equal(kind, KIND_STORAGE_CLASS))
		details.waits_for_consumer = str_is(yaml_text(yaml_get(node, "volumeBindingMode")),
						    "WaitForFirstConsumer");
	return is_empty(&details) ? &no_details : arena_copy(arena, &details, sizeof(details));
}
