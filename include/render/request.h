/*
 * One source of an app: what to render or to read, and whether it asks for hook2wave.
 *
 * The command line, the plugin, the wrapper and an Application each fill in this one type.
 */
#ifndef HOOK2WAVE_RENDER_REQUEST_H
#define HOOK2WAVE_RENDER_REQUEST_H

#include "config/config.h"
#include "release/release.h"
#include "render/chart_facts.h"
#include "render/child.h"
#include "render/repository.h"
#include "render/workspace.h"
#include "yaml/value.h"

#include <time.h>

/* In the place of a file's name. */
#define RENDER_NAME "<render>"

enum request_type {
	REQUEST_FILES,
	REQUEST_CHART,
	REQUEST_HELM_CALL, /* the wrapper's: Argo CD has written and checked the arguments */
	REQUEST_KUSTOMIZATION,
	REQUEST_REPLAY, /* of what another run has read or written */
};

/* As in an Application's spec.source.helm. NULL or empty means not given. */
struct chart_settings {
	const char *release_name, *namespace, *kube_version, *values;
	struct texts values_files, api_versions;
	struct texts given_files; /* of --values, which need not be in the repository */
	struct pairs set, set_string, set_file;
	bool skips_crds, skips_schema, skips_tests, ignores_missing_files;
	bool skips_repeated_files; /* as Argo CD does; the plugin passes on what it is given */
};

struct kustomize_settings {
	const struct value *edits; /* spec.source.kustomize, or NULL */
	const char *options;	   /* of `kustomize build`, with spaces between them */
	bool knows_options;	   /* else those are added that the build asks for */
	bool has_inflated; /* it was built with Helm, which was not told the cluster's APIs */
	bool has_own_helm; /* which argocd-cm names, and which is not run here */
};

/* What a rewrite does about a release that has no resources. */
enum emptiness { EMPTY_IS_REFUSED, EMPTY_IS_WARNED_OF, EMPTY_IS_MEANT };

/* What a source asks of the wrapper or the plugin. Any text may be NULL. */
struct opt_in {
	bool is_on, is_plugin;
	const char *root; /* its author is not the admin, so its configs must stay inside this */
	const char *config, *inline_config, *inline_name;
	const char *ignored_keys; /* see app/ignored_keys.h */
	int operation;		  /* 1 + an enum operation, or 0 if it is not given */
	int strict;		  /* an enum answer */
	enum emptiness emptiness;
};

/* After the first render, each is the same but for one thing. */
enum take { FIRST_TAKE, TAKE_AGAIN, TAKE_AS_UPGRADE, TAKE_WITH_API_VERSIONS, TAKE_COUNT };

/* Its texts are borrowed, or in the repository's arena. It owns the renders that were made. */
struct request {
	enum request_type type;
	const char *name;		 /* of a render, in place of a file's */
	const char *release, *namespace; /* as Helm is told; either may be NULL */
	size_t source_index;		 /* among an Application's sources */
	const char *inexact; /* why Argo CD may render it otherwise, so that it can be judged but
				not written; or NULL */
	bool is_for_openshift;
	bool has_facts, fails_at_lookup; /* see `facts` */
	bool is_one_of_several;		 /* it is in spec.sources */
	struct opt_in opt_in;

	struct texts files, second_files; /* the second are another render */
	bool has_second_files;
	const struct release *replayed[2]; /* the same for a replay; the second may be NULL */
	bool replays_output;

	struct repository repository;
	const struct variable *variables; /* Argo CD's build variables, over our environment */
	const struct workspace
		*workspace; /* NULL under Argo CD, which gives us a copy to write to */
	struct chart_settings chart;
	struct texts argv; /* of `helm template` */
	struct str input;  /* what Helm reads; NULL for our own standard input */
	bool reads_input;  /* the wrapper's call takes values from standard input */
	int helm_status;   /* of the wrapper's first render */
	struct kustomize_settings kustomize; /* it has the cluster's versions in `chart` */
	const char *copy; /* of its folder, once Helm or Kustomize has to write there */

	/* For `patches`: build only what a Component gets to see. Ours is at this path, or "". */
	const char *own_component;

	/* Outside Argo CD, once Helm has run. */
	struct chart_facts facts;
	struct timespec rendered_at;

	int renders[2][TAKE_COUNT]; /* descriptors by `struct variant`, or 0 */
};

/* Where Helm or Kustomize runs. */
static inline const char *request_folder(const struct request *request)
{
	return request->copy ? request->copy : request->repository.folder;
}

typedef VEC(struct request) request_list;

/* A list that borrows it. */
#define ONE_REQUEST(request) ((request_list){ request, 1, 1 })

/* Which render of a source. Each is made once, when it is first read. */
struct variant {
	bool is_upgrade;
	enum take take;
};

#endif
