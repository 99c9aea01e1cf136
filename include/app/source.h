/*
 * One source of an Application, while it is read. For src/app alone.
 */
#ifndef HOOK2WAVE_APP_SOURCE_H
#define HOOK2WAVE_APP_SOURCE_H

#include "app/installation.h"

/* It borrows all. */
struct app_source {
	struct yaml app, node;	 /* the second as the repository's own files have overridden it */
	struct request *request; /* to fill in; it has its repository and its variables */
	struct arena *arena;
	struct failure *failure;
	const struct installation *installation;
};

/* Argo CD reads spec.source only if there is no other. A hydrator commits what it has rendered. */
static inline struct yaml first_source(struct yaml app)
{
	struct yaml first = yaml_first_of(yaml_dig(app, "spec.sources"), YAML_SEQUENCE);
	struct yaml only = yaml_dig(app, "spec.sourceHydrator.drySource");

	if (!only.doc && first.doc)
		return first;
	if (!only.doc)
		only = yaml_dig(app, "spec.source");
	only.limit = 0;
	return only;
}

#define EACH_SOURCE(node, app)                                                                     \
	for (struct yaml node = first_source(app); node.doc; node = yaml_next(node))

bool source_has_our_plugin(struct app_source *source);
/* The cluster's versions, if `settings`, which are Helm's or Kustomize's, give them. */
void source_read_versions(struct app_source *source, struct yaml settings);

bool source_read_helm(struct app_source *source);
bool source_read_plugin(struct app_source *source);

#endif
