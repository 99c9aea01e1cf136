/*
 * The plan: for each resource what it becomes, when it is applied, and why.
 *
 * It is data and touches no bytes. Rewriting, `explain` and `check` all read it.
 * The plan owns its steps, its findings, its graph and its arena.
 */
#ifndef HOOK2WAVE_PLAN_PLAN_H
#define HOOK2WAVE_PLAN_PLAN_H

#include "findings/list.h"
#include "plan/app_settings.h"
#include "plan/engine.h"
#include "plan/graph.h"

/* How a run tells that a chart generates a value. */
enum comparison {
	BY_GUESS,	 /* from one render: a warning for a hook Secret that looks generated */
	BY_FINAL_GUESS,	 /* an error for that, since no later render will pass through hook2wave */
	BY_HOOK_SECRETS, /* these alone are compared with a second render */
	BY_WHOLE_RENDER,
};

/* All borrowed. */
struct plan_options {
	const struct config *config;
	struct matcher *matcher;
	const struct engine *engine;
	enum operation operation;
	const char *namespace, *release; /* either may be NULL */
	const struct app_settings *app;	 /* NULL if no Application is known */
	enum comparison comparison;
	bool is_post_renderer, is_openshift;
	bool inflates_charts; /* Kustomize has run Helm, and left no sign of which template made
				 what */
	bool is_rehearsal;    /* made beside --stream, only to tell which corrections that missed */
};

/* A resource that --second-render shows to differ. The texts are in the plan's arena. */
struct difference {
	const struct step *step;
	const char *named; /* the first few fields, for a sentence */
	/* The next four have one field to a line. */
	const char *each;	     /* field paths, as a reader would list them */
	const char *exact;	     /* JSON pointers */
	const char *paths;	     /* what an Application has to ignore to see no difference */
	const char *ignorable;	     /* those of them whose ignoring freezes nothing else */
	const char *in_list, *mixed; /* the first field that is not, for each reason; or NULL */
	bool is_in_data;	     /* of a Secret or a ConfigMap */
};

/* A resource that only one of two renders has. */
struct unpaired {
	const struct step *step;
	bool is_in_second;
};

/* How another render differs. The owner frees both. */
struct contrast {
	VEC(struct difference) differences;
	VEC(struct unpaired) unpaired;
};

/* The keys that a ConfigMap or a Secret has in another version of the release. They are borrowed.
 */
struct counterpart {
	const struct step *step;
	data_keys keys;
};

struct deferred {
	void *memory;
	void (*release)(void *memory);
};

struct plan {
	struct plan_options options;
	struct arena arena;
	step_list steps; /* in the order of the input, and then those that passes added */
	size_t input_count;
	finding_list findings;
	const char *refusal;		   /* why its output must not be used, or NULL */
	VEC(struct position) strays;	   /* documents that are no resources */
	struct contrast unstable;	   /* a second render that is made the same way */
	VEC(struct counterpart) in_folder; /* for each Secret, what --output-dir holds already */
	VEC(struct counterpart)
	at_install; /* under the operation upgrade, what an install renders */
	struct graph graph;
	VEC(struct deferred) deferred; /* this and `lookups` last for one pass */
	struct lookups *lookups;
	long long offset; /* between the groups of waves */
	bool has_moved;	  /* by a correction or an ordering rule */
	bool is_final;	  /* nothing moves any more, so a pass can only report what is new */
	bool is_ordered;  /* by an earlier run, whose waves are gone */
	struct {
		size_t resources;
		bool has_hooks;
	} streamed; /* all that a rehearsal stands for */
};

enum { DEFAULT_OFFSET = 1000 };
#define NO_WAVE INT64_MIN

void plan_init(struct plan *plan, struct plan_options options);

/* Adds a step of the input, placed as Argo CD alone would place it. */
const struct step *plan_add(struct plan *plan, const struct resource *resource,
			    const struct matched_rules *rules);

/* Each adds a document to the output: a copy of a step as it is now, or our own borrowed YAML. */
const struct step *plan_add_copy(struct plan *plan, const struct step *original);
const struct step *plan_add_document(struct plan *plan, const char *text, struct position at);

/* The graph of the steps that the plan has now. */
const struct graph *plan_graph(struct plan *plan);

/* The wave of a step's weight in its group, before any correction. */
long long plan_own_wave(const struct plan *plan, const struct step *step);

/* The last wave of the Sync phase that has one of the steps that `wanted` picks, or NO_WAVE. */
long long plan_last_wave(const struct plan *plan, step_filter wanted);
/* That wave or the next: the first from there on whose health a sync does not wait for. */
long long plan_unawaited_wave(const struct plan *plan, step_filter wanted);

/* Never NULL. */
const struct app_settings *plan_app(const struct plan *plan);

/* That of its first resource, or NULL. */
const char *plan_first_file(const struct plan *plan);

/* Whether any resource is left to write. */
bool plan_has_output(const struct plan *plan);

/* Whether the input has any hook. */
bool plan_has_hooks(const struct plan *plan);

/* Whether gates are to tell an install from an upgrade, as under auto and detect. */
bool plan_holds_jobs(const struct plan *plan);

/* The objects that were added for that. */
size_t plan_count_added(const struct plan *plan);

/* Whether, without gates, wave 0 would be the last, for which a sync does not wait. */
bool plan_has_only_gates_after_wave_0(const struct plan *plan);

/* Whether each sync runs each task, held ones aside. */
bool plan_runs_every_task(const struct plan *plan);

/* Whether it describes the input as Argo CD would sync it alone. */
bool plan_is_as_is(const struct plan *plan);

/* Puts the findings in the order of their steps. */
void plan_sort_findings(struct plan *plan);

void plan_free(struct plan *plan);

#endif
