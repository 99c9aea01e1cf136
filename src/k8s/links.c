#include "k8s/links.h"

#include "k8s/hooks.h"
#include "yaml/scalar.h"

static const struct kind priority_class = { "scheduling.k8s.io", "PriorityClass" };
static const struct kind runtime_class = { "node.k8s.io", "RuntimeClass" };
static const struct kind storage_class = { "storage.k8s.io", "StorageClass" };
static const struct kind volume = { "", "PersistentVolume" };
static const struct kind secret_provider = { "secrets-store.csi.x-k8s.io", "SecretProviderClass" };
static const struct kind external_secret = { "external-secrets.io", "ExternalSecret" };
static const struct kind secret_store = { "external-secrets.io", "SecretStore" };
static const struct kind cluster_secret_store = { "external-secrets.io", "ClusterSecretStore" };
static const struct kind sealed_secret = { "bitnami.com", "SealedSecret" };
static const struct kind certificate = { "cert-manager.io", "Certificate" };
static const struct kind issuer = { "cert-manager.io", "Issuer" };
static const struct kind cluster_issuer = { "cert-manager.io", "ClusterIssuer" };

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

/* A name at a fixed path of one kind. */
static const struct field_reference {
	const struct kind *holder;
	const char *path;
	enum link_type type;
	const struct kind *kind;
} field_references[] = {
	{ &KIND_PERSISTENT_VOLUME_CLAIM, "spec.storageClassName", LINK_NEEDS, &storage_class },
	{ &KIND_PERSISTENT_VOLUME_CLAIM, "spec.volumeName", LINK_NEEDS, &volume },
	{ &certificate, "spec.secretName", LINK_PRODUCES, &KIND_SECRET },
	{ &issuer, "spec.ca.secretName", LINK_NEEDS, &KIND_SECRET },
};

/* A mapping with a name and a kind, which is the first of the two if it is left out. */
static const struct typed_reference {
	const struct kind *holder;
	const char *path;
	const struct kind *local, *cluster_wide;
} typed_references[] = {
	{ &KIND_ROLE_BINDING, "roleRef", &KIND_ROLE, &KIND_CLUSTER_ROLE },
	{ &KIND_CLUSTER_ROLE_BINDING, "roleRef", &KIND_CLUSTER_ROLE, &KIND_CLUSTER_ROLE },
	{ &certificate, "spec.issuerRef", &issuer, &cluster_issuer },
	{ &external_secret, "spec.secretStoreRef", &secret_store, &cluster_secret_store },
};

struct collector {
	struct arena *arena;
	VEC(struct link) links;
};

/* Pods often name one Secret in many variables in a row. */
enum { RECENT_LINKS = 8 };

static void add(struct collector *c, enum link_type type, const struct kind *kind, struct str name,
		const char *namespace)
{
	if (!name.len)
		return;
	for (size_t back = 1; back <= c->links.len && back <= RECENT_LINKS; back++) {
		const struct link *link = &c->links.items[c->links.len - back];

		if (link->kind == kind && link->type == type && str_is(name, link->name) &&
		    same_text(link->namespace, namespace))
			return;
	}
	VEC_PUSH(&c->links, (struct link){ kind, arena_text(c->arena, name), namespace, type });
}

static void need(struct collector *c, const struct kind *kind, struct yaml name)
{
	add(c, LINK_NEEDS, kind, yaml_string(name), NULL);
}

static void find_references(struct collector *c, struct yaml node)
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

static void need_pull_secrets(struct collector *c, struct yaml holder)
{
	YAML_EACH_ITEM(secret, yaml_get(holder, "imagePullSecrets"))
		need(c, &KIND_SECRET, yaml_get(secret, "name"));
}

static void read_pod(struct collector *c, struct yaml pod)
{
	struct str account = yaml_string(yaml_get(pod, "serviceAccountName"));

	if (!account.len)
		account = yaml_string(yaml_get(pod, "serviceAccount"));
	add(c, LINK_NEEDS, &KIND_SERVICE_ACCOUNT, account.len ? account : str_of("default"), NULL);
	YAML_EACH_ITEM(workflow_step, yaml_get(pod, "templates"))
		need(c, &KIND_SERVICE_ACCOUNT, yaml_get(workflow_step, "serviceAccountName"));
	need(c, &priority_class, yaml_get(pod, "priorityClassName"));
	need(c, &runtime_class, yaml_get(pod, "runtimeClassName"));
	need_pull_secrets(c, pod);
	find_references(c, pod);
}

static void read_subject(struct collector *c, struct yaml subject)
{
	struct str kind = yaml_text(yaml_get(subject, "kind"));
	struct str name = yaml_string(yaml_get(subject, "name")), parts[4] = { 0 };
	size_t count = 0;

	if (str_is(kind, "ServiceAccount")) {
		add(c, LINK_GRANTS, &KIND_SERVICE_ACCOUNT, name,
		    yaml_keep(yaml_get(subject, "namespace"), c->arena));
		return;
	}
	/* The user system:serviceaccount:NS:NAME, or the group system:serviceaccounts[:NS]. */
	while (count < COUNT_OF(parts) && str_split(&name, ':', &parts[count]))
		count++;
	if (count < 2 || !str_is(parts[0], "system"))
		return;
	if (count == 4 && str_is(parts[1], "serviceaccount"))
		add(c, LINK_GRANTS, &KIND_SERVICE_ACCOUNT, parts[3],
		    arena_text(c->arena, parts[2]));
	if (str_is(parts[1], "serviceaccounts"))
		add(c, LINK_GRANTS, &KIND_SERVICE_ACCOUNT, str_of("*"),
		    arena_text(c->arena, parts[2]));
}

static void produce_secret(struct collector *c, struct yaml name, const struct resource *resource)
{
	struct str given = yaml_string(name);

	add(c, LINK_PRODUCES, &KIND_SECRET, given.len ? given : str_of(resource->name), NULL);
}

static void read_by_kind(struct collector *c, struct yaml node, const struct resource *resource)
{
	struct kind kind = resource->kind;

	if (kind_equal(kind, KIND_ROLE_BINDING) || kind_equal(kind, KIND_CLUSTER_ROLE_BINDING)) {
		YAML_EACH_ITEM(subject, yaml_get(node, "subjects"))
			read_subject(c, subject);
	} else if (kind_equal(kind, KIND_SERVICE_ACCOUNT)) {
		need_pull_secrets(c, node);
	} else if (kind_equal(kind, KIND_SECRET)) {
		/* Kubernetes deletes a token whose account does not exist. */
		need(c, &KIND_SERVICE_ACCOUNT,
		     yaml_get(yaml_dig(node, "metadata.annotations"),
			      "kubernetes.io/service-account.name"));
	} else if (kind_equal(kind, external_secret)) {
		produce_secret(c, yaml_dig(node, "spec.target.name"), resource);
	} else if (kind_equal(kind, sealed_secret)) {
		produce_secret(c, (struct yaml){ 0 }, resource);
	} else if (kind_equal(kind, secret_provider)) {
		YAML_EACH_ITEM(object, yaml_dig(node, "spec.secretObjects"))
			produce_secret(c, yaml_get(object, "secretName"), resource);
	}
}

static void read_by_table(struct collector *c, struct yaml node, struct kind kind)
{
	ARRAY_EACH(field, field_references)
		if (kind_equal(kind, *field->holder))
			add(c, field->type, field->kind, yaml_string(yaml_dig(node, field->path)),
			    NULL);
	ARRAY_EACH(typed, typed_references) {
		if (!kind_equal(kind, *typed->holder))
			continue;

		struct yaml reference = yaml_dig(node, typed->path);
		bool wide =
			str_is(yaml_text(yaml_get(reference, "kind")), typed->cluster_wide->name);

		add(c, LINK_NEEDS, wide ? typed->cluster_wide : typed->local,
		    yaml_string(yaml_get(reference, "name")), wide ? "" : NULL);
	}
}

/* GROUP/KIND/NAME or GROUP/namespaces/NS/KIND/NAME. */
static void read_dependency(struct collector *c, struct str reference)
{
	struct str parts[5];
	size_t count = 0;

	while (count < COUNT_OF(parts) && str_split(&reference, '/', &parts[count]))
		count++;
	if (count != 3 && count != 5)
		return;

	struct kind kind = { arena_text(c->arena, parts[0]),
			     arena_text(c->arena, parts[count - 2]) };

	add(c, LINK_DEPENDS_ON, arena_copy(c->arena, &kind, sizeof(kind)), parts[count - 1],
	    count == 5 ? arena_text(c->arena, parts[2]) : "");
}

struct yaml links_find_pod(struct yaml node, struct kind kind)
{
	static const char *const paths[] = { "template.spec", "jobTemplate.spec.template.spec" };
	struct yaml spec = yaml_get(node, "spec");

	if (kind_is_task(kind) && !same_text(kind.name, "Job"))
		return yaml_kind(spec) == YAML_MAPPING ? spec : (struct yaml){ 0 };
	ARRAY_EACH(path, paths) {
		struct yaml pod = yaml_dig(spec, *path);

		if (yaml_get(pod, "containers").doc || (pod.doc && kind_is_built_in(kind)))
			return pod;
	}
	return (struct yaml){ 0 };
}

void links_read(struct yaml node, struct yaml pod, struct arena *arena, struct resource *resource)
{
	struct collector c = { .arena = arena };
	struct str dependencies = str_of(resource_value(resource, DEPENDS_ON)), reference;

	if (pod.doc)
		read_pod(&c, pod);
	read_by_kind(&c, node, resource);
	read_by_table(&c, node, resource->kind);
	while (str_split(&dependencies, ',', &reference))
		read_dependency(&c, str_trim(reference));
	resource->links.items = ARENA_COPY_VEC(arena, &c.links);
	resource->links.len = c.links.len;
	free(c.links.items);
}
