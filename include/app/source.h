/*
 * One source of an Application, while it is read. For src/app alone.
 */
#ifndef HOOK2WAVE_APP_SOURCE_H
#define HOOK2WAVE_APP_SOURCE_H

#include "render/request.h"

/* It owns its overrides, and borrows the rest. */
struct app_source {
	struct yaml app, node;
	struct yaml_doc overrides[2]; /* the .argocd-source files, the stronger first */
	struct request *request;      /* to fill in; it has its repository and its variables */
	struct arena *arena;
	struct failure *failure;
};

/* A field of the source, as the repository's own files may have overridden it. */
static inline struct yaml source_get(struct app_source *source, const char *path)
{
	ARRAY_EACH(doc, source->overrides)
		if (yaml_dig(yaml_root(doc), path).doc)
			return yaml_dig(yaml_root(doc), path);
	return yaml_dig(source->node, path);
}

/* Argo CD reads spec.source only if spec.sources is empty. */
static inline struct yaml first_source(struct yaml app)
{
	struct yaml first = yaml_first_of(yaml_dig(app, "spec.sources"), YAML_SEQUENCE);
	struct yaml only = yaml_dig(app, "spec.source");

	only.limit = 0;
	return first.doc ? first : only;
}

#define EACH_SOURCE(node, app)                                                                     \
	for (struct yaml node = first_source(app); node.doc; node = yaml_next(node))

bool source_has_our_plugin(struct app_source *source);
bool source_read_helm(struct app_source *source);
bool source_read_plugin(struct app_source *source);

#endif
