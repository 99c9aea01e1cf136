/*
 * The fields by which each kind names other objects.
 */
#ifndef HOOK2WAVE_K8S_REFERENCES_H
#define HOOK2WAVE_K8S_REFERENCES_H

#include "k8s/resource.h"

/* The links of one resource, as they are found. The caller frees `links.items`. */
struct link_collector {
	struct arena *arena;
	VEC(struct link) links;
};

/* Copies `name`, and passes over an empty one. */
void references_add(struct link_collector *collector, enum link_type type, const struct kind *kind,
		    struct str name, const char *namespace);

void references_read(struct link_collector *collector, struct yaml node,
		     const struct resource *resource);

#endif
