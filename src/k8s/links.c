#include "k8s/links.h"

#include "k8s/hooks.h"
#include "k8s/references.h"
#include "yaml/scalar.h"

static const struct kind priority_class = { "scheduling.k8s.io", "PriorityClass" };
static const struct kind runtime_class = { "node.k8s.io", "RuntimeClass" };
static const struct kind secret_provider = { "secrets-store.csi.x-k8s.io", "SecretProviderClass" };

/* A reference anywhere in a pod: under `key`, a mapping whose `field` is a name. */
static const struct pod_reference {
	const char *key, *field;
	const struct kind *kind;
} pod_references[] = {
	{ "secretKeyRef", "name", &KIND_SECRET },
	{ "secretRef", "name", &KIND_SECRET },
	{ "secret", "secretName", &KIND_SECRET },
	{ "secret", "name", &KIND_SECRET }, /* projected */
	{ "nodePublishSecretRef", "name", &KIND_SECRET },
	{ "azureFile", "secretName", &KIND_SECRET },
	{ "configMapKeyRef", "name", &KIND_CONFIG_MAP },
	{ "configMapRef", "name", &KIND_CONFIG_MAP },
	{ "configMap", "name", &KIND_CONFIG_MAP },
	{ "persistentVolumeClaim", "claimName", &KIND_PERSISTENT_VOLUME_CLAIM },
	{ "volumeAttributes", "secretProviderClass", &secret_provider },
};

static void need(struct link_collector *c, const struct kind *kind, struct yaml name)
{
	references_add(c, LINK_NEEDS, kind, yaml_string(name), NULL);
}

static void find_references(struct link_collector *c, struct yaml node)
{
	YAML_EACH_ITEM(item, node)
		find_references(c, item);
	if (yaml_kind(node) != YAML_MAPPING)
		return;

	yaml_entries entries = yaml_list_entries(node);

	VEC_EACH(entry, &entries) {
		if (yaml_kind(entry->value) < YAML_MAPPING ||
		    yaml_is_true(yaml_get(entry->value, "optional")))
			continue;
		ARRAY_EACH(reference, pod_references)
			if (str_is(entry->name, reference->key))
				need(c, reference->kind, yaml_get(entry->value, reference->field));
		find_references(c, entry->value);
	}
	free(entries.items);
}

static void read_pod(struct link_collector *c, struct yaml pod)
{
	struct str account = yaml_string(yaml_get(pod, "serviceAccountName"));

	if (!account.len)
		account = yaml_string(yaml_get(pod, "serviceAccount"));
	if (!account.len)
		account = str_of("default");
	references_add(c, LINK_NEEDS, &KIND_SERVICE_ACCOUNT, account, NULL);
	YAML_EACH_ITEM(workflow_step, yaml_get(pod, "templates"))
		need(c, &KIND_SERVICE_ACCOUNT, yaml_get(workflow_step, "serviceAccountName"));
	need(c, &priority_class, yaml_get(pod, "priorityClassName"));
	need(c, &runtime_class, yaml_get(pod, "runtimeClassName"));
	YAML_EACH_ITEM(secret, yaml_get(pod, "imagePullSecrets"))
		need(c, &KIND_SECRET, yaml_get(secret, "name"));
	find_references(c, pod);
}

static void read_subject(struct link_collector *c, struct yaml subject)
{
	struct str kind = yaml_text(yaml_get(subject, "kind"));
	struct str name = yaml_string(yaml_get(subject, "name")), parts[4] = { 0 };
	size_t count = 0;

	if (str_is(kind, "ServiceAccount")) {
		references_add(c, LINK_GRANTS, &KIND_SERVICE_ACCOUNT, name,
			       yaml_keep(yaml_get(subject, "namespace"), c->arena));
		return;
	}
	/* The user system:serviceaccount:NS:NAME, or the group system:serviceaccounts[:NS]. */
	while (count < COUNT_OF(parts) && str_split(&name, ':', &parts[count]))
		count++;
	if (count < 2 || !str_is(parts[0], "system"))
		return;
	if (count == 4 && str_is(parts[1], "serviceaccount"))
		references_add(c, LINK_GRANTS, &KIND_SERVICE_ACCOUNT, parts[3],
			       arena_text(c->arena, parts[2]));
	if (str_is(parts[1], "serviceaccounts"))
		references_add(c, LINK_GRANTS, &KIND_SERVICE_ACCOUNT, str_of("*"),
			       arena_text(c->arena, parts[2]));
}

static void read_by_kind(struct link_collector *c, struct yaml node,
			 const struct resource *resource)
{
	if (resource->row->content == CONTENT_SUBJECTS)
		YAML_EACH_ITEM(subject, yaml_get(node, "subjects"))
			read_subject(c, subject);
	/* Kubernetes deletes a token whose ServiceAccount does not exist. */
	if (kind_equal(resource->kind, KIND_SECRET))
		need(c, &KIND_SERVICE_ACCOUNT,
		     yaml_get(yaml_dig(node, "metadata.annotations"),
			      "kubernetes.io/service-account.name"));
}

/* GROUP/KIND/NAME or GROUP/namespaces/NS/KIND/NAME. */
static void read_dependency(struct link_collector *c, struct str reference)
{
	struct str parts[5];
	size_t count = 0;

	while (count < COUNT_OF(parts) && str_split(&reference, '/', &parts[count]))
		count++;
	if (count != 3 && count != 5)
		return;

	struct kind kind = { arena_text(c->arena, parts[0]),
			     arena_text(c->arena, parts[count - 2]) };

	references_add(c, LINK_DEPENDS_ON, arena_copy(c->arena, &kind, sizeof(kind)),
		       parts[count - 1], count == 5 ? arena_text(c->arena, parts[2]) : "");
}

/* Kustomize renames references only after its transformers have run, so they have the old names. */
static void read_previous_names(struct link_collector *c, struct yaml node,
				const struct resource *resource)
{
	struct str names = yaml_text(yaml_get(yaml_dig(node, "metadata.annotations"),
					      "internal.config.kubernetes.io/previousNames"));

	for (struct str name; names.len && str_split(&names, ',', &name);)
		if (!str_is(name, resource->name))
			references_add(c, LINK_PRODUCES, &resource->kind, name, NULL);
}

void links_read(struct yaml node, struct yaml pod, struct arena *arena, struct resource *resource)
{
	struct link_collector c = { .arena = arena };
	struct str dependencies = str_of(resource_value(resource, DEPENDS_ON)), reference;

	if (pod.doc)
		read_pod(&c, pod);
	read_by_kind(&c, node, resource);
	references_read(&c, node, resource);
	read_previous_names(&c, node, resource);
	while (str_split(&dependencies, ',', &reference))
		read_dependency(&c, str_trim(reference));
	ARENA_TAKE_VEC(arena, &resource->links, &c.links);
}
