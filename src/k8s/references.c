#include "k8s/references.h"

#include "yaml/scalar.h"

#include <ctype.h>

/* Pods often name one Secret in many variables in a row. */
enum { RECENT_LINKS = 8 };

void references_add(struct link_collector *c, enum link_type type, const struct kind *kind,
		    struct str name, const char *namespace)
{
	if (!name.len)
		return;
	for (size_t back = 1; back <= c->links.len && back <= RECENT_LINKS; back++) {
		const struct link *link = &c->links.items[c->links.len - back];
		bool has_same_name =
			str_is(name, link->name) && same_text(link->namespace, namespace);

		if (has_same_name && link->kind == kind && link->type == type)
			return;
	}
	VEC_PUSH(&c->links,
		 (struct link){ kind, arena_text(c->arena, name), namespace, .type = type });
}

struct search {
	struct link_collector *collector;
	const struct reference *reference;
	const char *own_name;
};

static void add_by_patterns(const struct search *search, struct str found)
{
	struct str patterns = str_of(search->reference->names), pattern, literal, placeholder;
	struct buf name = { 0 };

	while (str_split(&patterns, ' ', &pattern)) {
		for (name.len = 0; str_split(&pattern, '{', &literal);) {
			buf_add(&name, literal);
			if (str_split(&pattern, '}', &placeholder))
				buf_add(&name, placeholder.len ? str_of(search->own_name) : found);
		}
		/* A user's name may have "_", which an object's may not. */
		for (size_t at = 0; at < name.len; at++)
			if (name.data[at] == '_')
				name.data[at] = '-';
		references_add(search->collector, search->reference->type, &search->reference->kind,
			       buf_str(&name), NULL);
	}
	buf_free(&name);
}

/* The kind that a reference names, if that is not the usual one. */
static const struct kind *kind_of_target(const struct search *search, struct yaml target)
{
	struct arena *arena = search->collector->arena;
	const struct kind *usual = &search->reference->kind;
	struct str name = yaml_text(yaml_get(target, "kind"));
	struct yaml version = yaml_get(target, "apiVersion"), group = yaml_get(target, "group");
	struct str named_group = str_of(usual->group);

	if (yaml_text(version).len)
		named_group = group_of_api_version(yaml_text(version));
	else if (yaml_text(group).len)
		named_group = yaml_text(group);
	if (!name.len)
		name = str_of(usual->name);
	if (str_is(name, usual->name) && str_is(named_group, usual->group))
		return usual;

	struct kind named = { arena_text(arena, named_group), arena_text(arena, name) };

	return arena_copy(arena, &named, sizeof(named));
}

static bool selects_secret_key(struct yaml target)
{
	return yaml_get(target, "key").doc &&
	       !str_is(yaml_text(yaml_get(target, "type")), "ConfigMap");
}

static void add_target(const struct search *search, struct yaml target)
{
	const struct reference *reference = search->reference;
	struct str name = yaml_string(target);

	if (yaml_kind(target) == YAML_MAPPING)
		name = yaml_string(yaml_get(target, "name"));
	if (!name.len || (reference->has_key && !selects_secret_key(target)))
		return;
	if (reference->names) {
		add_by_patterns(search, name);
		return;
	}

	const struct kind *kind = kind_of_target(search, target);
	const char *home = yaml_keep(yaml_get(target, "namespace"), search->collector->arena);

	/* A ClusterIssuer or its like is in no namespace, whatever the reference's own is. */
	if (str_starts(str_of(kind->name), "Cluster"))
		home = "";
	references_add(search->collector, reference->type, kind, name, home);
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
			follow(search, yaml_value_of(key), path);
		if (str_is(step, "?"))
			follow(search, key, rest);
	}
	if (str_is(step, "**"))
		follow(search, node, rest);
	else
		follow(search, yaml_dig(node, arena_text(&node.doc->decoded, step)), rest);
}

/* A PVC named STEM-N answers to "STEM-", by which a StatefulSet asks for all of its own. */
static void read_claim_stem(struct link_collector *c, struct str stem)
{
	while (stem.len && isdigit((unsigned char)stem.ptr[stem.len - 1]))
		stem.len--;
	if (str_ends(stem, "-"))
		references_add(c, LINK_PRODUCES, &KIND_PERSISTENT_VOLUME_CLAIM, stem, NULL);
}

void references_read(struct link_collector *c, struct yaml node, const struct resource *resource)
{
	for (const struct reference *reference = resource->row->references;
	     reference && reference->path; reference++) {
		size_t before = c->links.len;

		follow(&(struct search){ c, reference, resource->name }, node,
		       str_of(reference->path));
		if (reference->or_own_name && c->links.len == before)
			references_add(c, reference->type, &reference->kind, str_of(resource->name),
				       NULL);
	}
	if (kind_equal(resource->kind, KIND_PERSISTENT_VOLUME_CLAIM))
		read_claim_stem(c, str_of(resource->name));
	/* Crossplane's convention, in thousands of kinds. */
	if (!resource->row->is_built_in)
		references_add(c, LINK_PRODUCES, &KIND_SECRET,
			       yaml_string(yaml_dig(node, "spec.writeConnectionSecretToRef.name")),
			       "");
}
