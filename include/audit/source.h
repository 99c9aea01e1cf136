/*
 * Renders one source of an Application as Argo CD's repo-server would.
 *
 * It changes the current folder and the environment, so it is for a worker. It keeps what it
 * allocates and opens until that ends.
 */
#ifndef HOOK2WAVE_AUDIT_SOURCE_H
#define HOOK2WAVE_AUDIT_SOURCE_H

#include "audit/workspace.h"
#include "cmp/generate.h"
#include "yaml/doc.h"

enum source_type { SOURCE_NOTHING, SOURCE_HELM, SOURCE_DIRECTORY, SOURCE_KUSTOMIZE, SOURCE_PLUGIN };

/* All that one Application's sources share. */
struct renderer {
	const struct workspace *workspace;
	struct yaml app;
	struct arena *arena;
	struct failure *failure;
	bool is_skipped;   /* the failure only says why it cannot be judged */
	text_list secrets; /* values that no message may show */
};

struct app_source {
	struct yaml node;
	struct yaml overrides[2]; /* from the .argocd-source files, the stronger first */
	enum source_type type;
	const char *root, *folder;
	bool opts_in;		      /* hook2wave rewrites it today */
	struct rendering rendering;   /* its names, and its config if it opts in */
	struct generation generation; /* of a chart */
	int renders[2];		      /* -1 for a directory */
	text_list files;	      /* of a directory */
};

#define SKIP(renderer, ...)                                                                        \
	((renderer)->is_skipped = true, FAIL((renderer)->failure, NOWHERE, __VA_ARGS__))

/* A field of the source, as the repository's own files may have overridden it. */
static inline struct yaml source_get(const struct app_source *source, const char *path)
{
	for (size_t i = 0; i < COUNT_OF(source->overrides); i++)
		if (yaml_dig(source->overrides[i], path).doc)
			return yaml_dig(source->overrides[i], path);
	return yaml_dig(source->node, path);
}

/* These take a source whose `node`, `root` and `folder` are set, in that folder. */
bool source_read_helm(struct renderer *renderer, struct app_source *source);
bool source_read_plugin(struct renderer *renderer, struct app_source *source);
bool source_render_kustomize(struct renderer *renderer, struct app_source *source);
bool source_list_directory(struct renderer *renderer, struct app_source *source);

/* Renders a chart that one of the first two has read. Its config may name the operation. */
bool source_run_helm(struct renderer *renderer, struct app_source *source,
		     enum operation operation);

#endif
