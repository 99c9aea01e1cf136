/*
 * The one driver: requests and settings in, a plan or a refusal out.
 *
 * The rewrite, the wrapper, the plugin and every report call run_plan(), so they cannot disagree.
 */
#ifndef HOOK2WAVE_RUN_RUN_H
#define HOOK2WAVE_RUN_RUN_H

#include "app/spec.h"
#include "release/release.h"
#include "run/layers.h"

/* Who gets the result. Only the last two write nothing. */
enum purpose {
	PURPOSE_OUTPUT,
	PURPOSE_COMPONENT,
	PURPOSE_POST_RENDERER,
	PURPOSE_REPO_SERVER, /* the wrapper or the plugin, which Argo CD shows no Application */
	PURPOSE_REPORT,
	PURPOSE_CHECK,
};

/* How several sources, or one that does not opt in, are planned. */
enum deployment {
	AS_ONE_REWRITE,
	AS_DEPLOYED,	  /* only a source that opts in is rewritten, and it sees no other */
	AS_IF_ALL_OPT_IN, /* the same, for each source */
};

/* All is borrowed, and all but `layers` may be zero. What is given here wins over a request. */
struct run_settings {
	enum purpose purpose;
	struct layers *layers;
	enum deployment deployment;
	const struct engine *engine; /* NULL for the config's */
	int operation;		     /* 1 + an enum operation, or 0 */
	const char *namespace, *release;
	const struct app_spec *app;
	enum emptiness emptiness;
	const char *committed_folder; /* which must not get a Secret's new data */
	bool edits_chart;	      /* so that nothing can be added to it */
	bool is_strict, streams, is_for_openshift, is_helm_4_plugin;
};

enum refusal { NOT_REFUSED, REFUSED_AS_EMPTY, REFUSED_FOR_ERRORS, REFUSED_AS_STRICT };

/* Zeroed, it can be freed. It owns its releases, and must not move. */
struct run {
	struct release release; /* its plan's findings are sorted, and its text is rewritten */
	enum refusal refusal;
	bool is_refused_under_argo; /* by the wrapper or the plugin, so that no sync can start */
	VEC(struct run *) parts;    /* whose findings are among its own */

	/* For src/run alone. */
	struct run_settings settings;
	const struct request *opted_in; /* or NULL; borrowed while it is planned */
	struct config own_config;	/* if a layer comes with the input */
	struct matcher own_matcher;
	struct app_settings kept_keys;
	struct release second, install;
	VEC(size_t) source_ends; /* in the release's documents */
	bool is_strict, lacks_detect;
};

/* Reads the requests as one release. It fails if there is no plan, which is not so of a refusal. */
bool run_plan(struct run *run, const struct run_settings *settings, request_list requests,
	      struct failure *failure);

/* Hands on the documents of the renders that a plan has made; with `renders_anew`, of all. */
bool run_read_renders(request_list requests, bool renders_anew, chunk_handler handle, void *context,
		      struct failure *failure);

/* Plans what another run has read once more, as Argo CD would sync it alone. */
bool run_plan_alone(struct run *run, const struct run *other, struct failure *failure);

/* A release without resources, to compare that run with. */
void run_plan_nothing(struct run *run, const struct run *other);

/* What differs between any two renders: by a step's index and a JSON pointer, or by kind_key() for
 * objects whose names do. The caller frees it. */
struct table run_unstable_fields(const struct plan *plan);

/* How many resources the rewrite changes. */
size_t run_count_changed(const struct run *run);

/*
 * --stream: hands on each document as a run of its own. `run` then tells what that has missed.
 */
typedef bool (*run_handler)(void *context, struct run *document, struct failure *failure);
bool run_stream(struct run *run, const struct run_settings *settings, request_list requests,
		run_handler handle, void *context, struct failure *failure);

/* The first step of each, which fails on settings that no input could mend. */
bool run_prepare(struct run *run, const struct run_settings *settings, request_list requests,
		 struct failure *failure);

void run_free(struct run *run);

#endif
