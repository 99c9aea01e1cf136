/*
 * Says what a document of a render is, and which resources it holds.
 */
#ifndef HOOK2WAVE_K8S_MANIFEST_H
#define HOOK2WAVE_K8S_MANIFEST_H

#include "k8s/resource.h"

enum manifest_type {
	MANIFEST_EMPTY, /* comments at most */
	MANIFEST_RESOURCE,
	MANIFEST_LIST,
	MANIFEST_OTHER,
};

struct manifest {
	enum manifest_type type;
	struct yaml first; /* resource, with the rest following by yaml_next(); may be absent */
	struct type_meta item_type; /* of a ConfigMapList or its like, for items that name none */
	struct str template; /* from Helm's `# Source:` comment; borrowed, and may be empty */
};

/* Whether it is what Helm prints while it fetches charts, which no tool can apply. */
bool manifest_is_helm_progress(struct str text);

/* Fails on a List with an item that is not a resource. */
bool manifest_read(struct yaml_doc *doc, struct manifest *manifest, struct failure *failure);

#endif
