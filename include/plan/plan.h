/*
 * The plan: for each resource what it becomes, when it is applied, and why.
 *
 * It is data and touches no bytes. Rewriting, `explain` and `check` all read it.
 * The plan owns its steps, its findings, its graph and its arena.
 */
#ifndef HOOK2WAVE_PLAN_PLAN_H
#define HOOK2WAVE_PLAN_PLAN_H

#include "findings/list.h"
#include "plan/engine.h"
#include "plan/graph.h"

/* All borrowed. */
struct plan_options {
	const struct config *config;
	struct matcher *matcher;
	const struct engine *engine;
	enum operation operation;
	const char *namespace, *release; /* either may be NULL */
	bool guesses_release; /* a report was given no name, so `release` only stands in */
	bool misses_detect;   /* it was asked for, but the engine has no such thing */
	bool writes_folder, has_second_render, is_post_renderer, allows_empty;
	bool is_under_helm_3; /* and asked to convert the hooks that it does not get */
	bool is_rehearsal;    /* made beside --stream, only to tell which corrections that missed */
};

struct plan {
	struct plan_options options;
	struct arena arena;
	step_list steps; /* in the order of the input, and then those that passes added */
	size_t input_count;
	finding_list findings;
	struct graph graph;
	int64_t offset;	 /* between the groups of waves */
	bool is_ordered; /* by an earlier run, whose waves are gone */
	struct {
		size_t resources;
		bool has_hooks;
	} streamed; /* all that a rehearsal stands for */
};

enum { DEFAULT_OFFSET = 1000 };

void plan_init(struct plan *plan, struct plan_options options);

/* Adds a step of the input, placed as Argo CD alone would place it. */
struct step *plan_add(struct plan *plan, const struct resource *resource,
		      const struct matched_rules *rules);

/* Add a document to the output: a copy of a step as it is now, or our own YAML, which is borrowed.
 */
struct step *plan_add_copy(struct plan *plan, const struct step *original);
struct step *plan_add_document(struct plan *plan, const char *text, struct position at);

/* The steps that `wanted` picks, in the order of the sync. The caller frees `items`. */
step_list plan_steps(const struct plan *plan, step_filter wanted);

/* The same, without those for which `ignore` turns off that finding. */
step_list plan_steps_for(const struct plan *plan, enum finding_id id, step_filter wanted);

/* Both give the graph the steps that the plan has now. */
void plan_update_graph(struct plan *plan);
struct walk plan_walk(struct plan *plan);

/*
 * Shows `visit` each need of the steps that plan_steps_for() gives, once for each class of user,
 * with the earliest such user. Without `class_of`, all are of one class.
 */
void plan_visit_needs(struct plan *plan, enum finding_id id, step_filter is_user,
		      unsigned (*class_of)(const struct step *user),
		      void (*visit)(struct plan *plan, struct step *user, struct step *need));

/* By step index, the first user that needs each step, or NULL. The caller frees the array. */
const struct step **plan_first_users(struct plan *plan, step_filter is_user);

/* The wave of a step's weight in its group, before any correction. */
int64_t plan_own_wave(const struct plan *plan, const struct step *step);

/* The last wave of the Sync phase that has one of the steps that `wanted` picks, or INT64_MIN. */
int64_t plan_last_wave(const struct plan *plan, step_filter wanted);
/* That wave or the next: the first from there on whose health a sync does not wait for. */
int64_t plan_unawaited_wave(const struct plan *plan, step_filter wanted);

/* Whether any resource is left to write. */
bool plan_has_output(const struct plan *plan);

/* Whether each sync runs each task, held ones aside. */
bool plan_runs_every_task(const struct plan *plan);

/* Whether it describes the input as Argo CD would sync it alone. */
bool plan_is_as_is(const struct plan *plan);

/* Puts the findings in the order of their steps. */
void plan_sort_findings(struct plan *plan);

void plan_free(struct plan *plan);

#endif
