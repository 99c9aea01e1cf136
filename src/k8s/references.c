#include "k8s/references.h"

#include "yaml/scalar.h"

#include <ctype.h>

#define RBAC "rbac.authorization.k8s.io"
#define CERT_MANAGER "cert-manager.io"
#define CNPG "postgresql.cnpg.io"
#define ESO "external-secrets.io"
#define GATEWAY "gateway.networking.k8s.io"
#define STRIMZI "kafka.strimzi.io"
#define OWN_NAME "metadata.name"

static const struct kind volume = { "", "PersistentVolume" };
static const struct kind issuer = { CERT_MANAGER, "Issuer" };
static const struct kind secret_store = { ESO, "SecretStore" };
static const struct kind gateway = { GATEWAY, "Gateway" };
static const struct kind object_store = { "barmancloud.cnpg.io", "ObjectStore" };

/*
 * `path` leads to a name, or to a mapping with a name and perhaps a kind and a namespace. In it,
 * "*" is each item of a sequence, "?" each key and "**" any depth. `name` has patterns for the
 * objects' names, where {} is the name that was found and {own} the holder's.
 */
static const struct reference {
	struct kind holder;
	const char *path;
	enum link_type type;
	const struct kind *kind;
	const char *name;
} references[] = {
	{ { "", "PersistentVolumeClaim" },
	  "spec.storageClassName",
	  LINK_NEEDS,
	  .kind = &KIND_STORAGE_CLASS },
	{ { "", "PersistentVolumeClaim" }, "spec.volumeName", LINK_NEEDS, .kind = &volume },
	{ { "", "ServiceAccount" }, "imagePullSecrets.*", LINK_NEEDS, .kind = &KIND_SECRET },
	{ { "apps", "StatefulSet" },
	  "spec.volumeClaimTemplates.*.spec.storageClassName",
	  LINK_NEEDS,
	  .kind = &KIND_STORAGE_CLASS },
	{ { RBAC, "RoleBinding" }, "roleRef", LINK_NEEDS, .kind = &KIND_ROLE },
	{ { RBAC, "ClusterRoleBinding" }, "roleRef", LINK_NEEDS, .kind = &KIND_CLUSTER_ROLE },

	/* What health checks depend on. */
	{ { "apiregistration.k8s.io", "APIService" },
	  "spec.service",
	  LINK_SERVED_BY,
	  .kind = &KIND_SERVICE },
	{ { "autoscaling", "HorizontalPodAutoscaler" },
	  "spec.scaleTargetRef",
	  LINK_SERVED_BY,
	  .kind = &KIND_DEPLOYMENT },
	{ { "keda.sh", "ScaledObject" },
	  "spec.scaleTargetRef",
	  LINK_SERVED_BY,
	  .kind = &KIND_DEPLOYMENT },
	{ { "flagger.app", "Canary" }, "spec.targetRef", LINK_SERVED_BY, .kind = &KIND_DEPLOYMENT },
	{ { "argoproj.io", "Rollout" },
	  "spec.workloadRef",
	  LINK_SERVED_BY,
	  .kind = &KIND_DEPLOYMENT },
	{ { "networking.k8s.io", "Ingress" },
	  "spec.**.service",
	  LINK_SERVED_BY,
	  .kind = &KIND_SERVICE },
	{ { GATEWAY, "HTTPRoute" },
	  "spec.rules.*.backendRefs.*",
	  LINK_SERVED_BY,
	  .kind = &KIND_SERVICE },
	{ { GATEWAY, "HTTPRoute" }, "spec.parentRefs.*", LINK_SERVED_BY, .kind = &gateway },
	{ { GATEWAY, "GRPCRoute" },
	  "spec.rules.*.backendRefs.*",
	  LINK_SERVED_BY,
	  .kind = &KIND_SERVICE },
	{ { GATEWAY, "GRPCRoute" }, "spec.parentRefs.*", LINK_SERVED_BY, .kind = &gateway },
	{ { GATEWAY, "Gateway" },
	  "spec.listeners.*.tls.certificateRefs.*",
	  LINK_SERVED_BY,
	  .kind = &KIND_SECRET },
	{ { "projectcontour.io", "HTTPProxy" },
	  "spec.routes.*.services.*",
	  LINK_SERVED_BY,
	  .kind = &KIND_SERVICE },
	{ { "route.openshift.io", "Route" }, "spec.to", LINK_SERVED_BY, .kind = &KIND_SERVICE },
	{ { "snapshot.storage.k8s.io", "VolumeSnapshot" },
	  "spec.source.persistentVolumeClaimName",
	  LINK_SERVED_BY,
	  .kind = &KIND_PERSISTENT_VOLUME_CLAIM },

	/* What operators need. */
	{ { CERT_MANAGER, "Certificate" }, "spec.issuerRef", LINK_NEEDS, .kind = &issuer },
	{ { CERT_MANAGER, "Issuer" }, "spec.ca.secretName", LINK_NEEDS, .kind = &KIND_SECRET },
	{ { ESO, "ExternalSecret" }, "spec.secretStoreRef", LINK_NEEDS, .kind = &secret_store },
	{ { ESO, "SecretStore" },
	  "spec.provider.**.serviceAccountRef",
	  LINK_NEEDS,
	  .kind = &KIND_SERVICE_ACCOUNT },
	{ { ESO, "ClusterSecretStore" },
	  "spec.provider.**.serviceAccountRef",
	  LINK_NEEDS,
	  .kind = &KIND_SERVICE_ACCOUNT },
	{ { CNPG, "Cluster" }, "spec.**.barmanObjectName", LINK_NEEDS, .kind = &object_store },
	{ { CNPG, "Cluster" }, "spec.**.storageClass", LINK_NEEDS, .kind = &KIND_STORAGE_CLASS },
	{ { CNPG, "Cluster" }, "spec.bootstrap.**.secret", LINK_NEEDS, .kind = &KIND_SECRET },
	{ { CNPG, "Cluster" }, "spec.superuserSecret", LINK_NEEDS, .kind = &KIND_SECRET },

	/* What operators make. */
	{ { CERT_MANAGER, "Certificate" }, "spec.secretName", LINK_PRODUCES, .kind = &KIND_SECRET },
	{ { "bitnami.com", "SealedSecret" }, OWN_NAME, LINK_PRODUCES, .kind = &KIND_SECRET },
	{ { "onepassword.com", "OnePasswordItem" }, OWN_NAME, LINK_PRODUCES, .kind = &KIND_SECRET },
	{ { "secrets-store.csi.x-k8s.io", "SecretProviderClass" },
	  "spec.secretObjects.*.secretName",
	  LINK_PRODUCES,
	  .kind = &KIND_SECRET },
	{ { "secrets.hashicorp.com", "VaultStaticSecret" },
	  "spec.destination",
	  LINK_PRODUCES,
	  .kind = &KIND_SECRET },
	{ { "secrets.hashicorp.com", "VaultDynamicSecret" },
	  "spec.destination",
	  LINK_PRODUCES,
	  .kind = &KIND_SECRET },
	{ { "objectbucket.io", "ObjectBucketClaim" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  .kind = &KIND_SECRET },
	{ { "objectbucket.io", "ObjectBucketClaim" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  .kind = &KIND_CONFIG_MAP },
	{ { CNPG, "Cluster" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "{}-app {}-superuser {}-ca {}-server {}-replication" },
	{ { CNPG, "Cluster" }, OWN_NAME, LINK_PRODUCES, &KIND_SERVICE, "{}-rw {}-ro {}-r" },
	{ { "postgres-operator.crunchydata.com", "PostgresCluster" },
	  "spec.users.*",
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "{own}-pguser-{}" },
	{ { "postgres-operator.crunchydata.com", "PostgresCluster" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "{}-pguser-{}" },
	{ { "acid.zalan.do", "postgresql" },
	  "spec.users.?",
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "{}.{own}.credentials.postgresql.acid.zalan.do" },
	{ { "acid.zalan.do", "postgresql" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "postgres.{}.credentials.postgresql.acid.zalan.do" },
	{ { "elasticsearch.k8s.elastic.co", "Elasticsearch" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "{}-es-elastic-user {}-es-http-certs-public" },
	{ { "rabbitmq.com", "RabbitmqCluster" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "{}-default-user" },
	{ { STRIMZI, "Kafka" },
	  OWN_NAME,
	  LINK_PRODUCES,
	  &KIND_SECRET,
	  "{}-cluster-ca-cert {}-clients-ca-cert" },
	{ { STRIMZI, "KafkaUser" }, OWN_NAME, LINK_PRODUCES, .kind = &KIND_SECRET },
};

/* In these, any mapping with a name and a key selects a Secret, however its provider calls it. */
static const struct kind credential_holders[] = {
	{ ESO, "SecretStore" },
	{ ESO, "ClusterSecretStore" },
	{ "barmancloud.cnpg.io", "ObjectStore" },
};

/* Pods often name one Secret in many variables in a row. */
enum { RECENT_LINKS = 8 };

void references_add(struct link_collector *c, enum link_type type, const struct kind *kind,
		    struct str name, const char *namespace)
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

struct search {
	struct link_collector *collector;
	const struct reference *reference;
	const char *own_name;
};

static void add_by_patterns(const struct search *search, struct str found)
{
	struct str patterns = str_of(search->reference->name), pattern, literal, placeholder;
	struct buf name = { 0 };

	while (str_split(&patterns, ' ', &pattern)) {
		for (name.len = 0; str_split(&pattern, '{', &literal);) {
			buf_add(&name, literal);
			if (str_split(&pattern, '}', &placeholder))
				buf_add(&name, placeholder.len ? str_of(search->own_name) : found);
		}
		references_add(search->collector, search->reference->type, search->reference->kind,
			       buf_str(&name), NULL);
	}
	buf_free(&name);
}

static void add_target(const struct search *search, struct yaml target)
{
	struct arena *arena = search->collector->arena;
	const struct kind *kind = search->reference->kind;
	struct str name =
		yaml_string(yaml_kind(target) == YAML_MAPPING ? yaml_get(target, "name") : target);
	struct str other_kind = yaml_text(yaml_get(target, "kind")),
		   version = yaml_text(yaml_get(target, "apiVersion"));
	const char *namespace = yaml_keep(yaml_get(target, "namespace"), arena);

	if (other_kind.len && !str_is(other_kind, kind->name)) {
		struct kind named = { version.len ? arena_text(arena,
							       str_slice(version, 0,
									 str_find(version, 0, '/')))
						  : kind->group,
				      arena_text(arena, other_kind) };

		kind = arena_copy(arena, &named, sizeof(named));
	}
	namespace = str_starts(str_of(kind->name), "Cluster") ? "" : namespace;
	if (search->reference->name && name.len)
		add_by_patterns(search, name);
	else
		references_add(search->collector, search->reference->type, kind, name, namespace);
}

static void follow(const struct search *search, struct yaml node, struct str path)
{
	struct str rest = path, step;

	if (!node.doc)
		return;
	if (!str_split(&rest, '.', &step)) {
		add_target(search, node);
		return;
	}
	YAML_EACH_ITEM(item, node)
		if (str_starts(step, "*"))
			follow(search, item, step.len > 1 ? path : rest);
	YAML_EACH_KEY(key, node) {
		if (str_is(step, "**"))
			follow(search, yaml_next(key), path);
		if (str_is(step, "?"))
			follow(search, key, rest);
	}
	if (str_is(step, "**"))
		follow(search, node, rest);
	else
		follow(search, yaml_dig(node, arena_text(&node.doc->decoded, step)), rest);
}

static void find_credentials(struct link_collector *c, struct yaml node)
{
	if (yaml_get(node, "key").doc && !str_is(yaml_text(yaml_get(node, "type")), "ConfigMap"))
		references_add(c, LINK_NEEDS, &KIND_SECRET, yaml_string(yaml_get(node, "name")),
			       yaml_keep(yaml_get(node, "namespace"), c->arena));
	for (struct yaml child = yaml_first(node); child.doc; child = yaml_next(child))
		find_credentials(c, child);
}

/* A StatefulSet adopts the claims named TEMPLATE-STATEFULSET-N. Both sides leave out the N. */
static void read_claim_names(struct link_collector *c, struct yaml node,
			     const struct resource *resource)
{
	static const struct reference of_template = { .type = LINK_NEEDS,
						      &KIND_PERSISTENT_VOLUME_CLAIM,
						      "{}-{own}-" };
	struct str stem = str_of(resource->name);

	if (kind_equal(resource->kind, KIND_STATEFUL_SET))
		follow(&(struct search){ c, &of_template, resource->name }, node,
		       str_of("spec.volumeClaimTemplates.*.metadata.name"));
	if (!kind_equal(resource->kind, KIND_PERSISTENT_VOLUME_CLAIM))
		return;
	while (stem.len && isdigit((unsigned char)stem.ptr[stem.len - 1]))
		stem.len--;
	if (str_ends(stem, "-"))
		references_add(c, LINK_PRODUCES, &KIND_PERSISTENT_VOLUME_CLAIM, stem, NULL);
}

void references_read(struct link_collector *c, struct yaml node, const struct resource *resource)
{
	struct kind kind = resource->kind;

	ARRAY_EACH(reference, references)
		if (reference->holder.name[0] == kind.name[0] &&
		    kind_equal(kind, reference->holder))
			follow(&(struct search){ c, reference, resource->name }, node,
			       str_of(reference->path));
	ARRAY_EACH(holder, credential_holders)
		if (kind_equal(kind, *holder))
			find_credentials(c, yaml_get(node, "spec"));
	read_claim_names(c, node, resource);
	if (kind_equal(kind, (struct kind){ ESO, "ExternalSecret" })) {
		struct str target = yaml_string(yaml_dig(node, "spec.target.name"));

		references_add(c, LINK_PRODUCES, &KIND_SECRET,
			       target.len ? target : str_of(resource->name), NULL);
	}
	/* Crossplane's convention, in thousands of kinds. */
	if (strchr(kind.group, '.'))
		references_add(c, LINK_PRODUCES, &KIND_SECRET,
			       yaml_string(yaml_dig(node, "spec.writeConnectionSecretToRef.name")),
			       "");
}
