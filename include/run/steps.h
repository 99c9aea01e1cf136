/*
 * The steps of a run that several files of src/run share.
 */
#ifndef HOOK2WAVE_RUN_STEPS_H
#define HOOK2WAVE_RUN_STEPS_H

#include "plan/correct.h"
#include "run/run.h"

/* run_plan() for requests that are one release, and without asking the wrapper. */
bool run_plan_release(struct run *run, const struct run_settings *settings, request_list requests,
		      struct failure *failure);

/* For a release that is spooled but not yet read: takes a KRM function's own config. */
bool run_read_function(struct run *run, struct failure *failure);

/* The findings about the run itself, and not about a resource. */
void run_add_notices(struct run *run);
void misnamed_config(struct run *run);
void no_resources(struct run *run);
void not_a_render(struct run *run);
void unseen_hooks(struct run *run);

/* What the renders of a chart hide. `contrast` is that of the take that each is named for. */
void upgrade_flag(struct run *run, request_list requests, const struct contrast *contrast);
void api_versions(struct run *run, request_list requests, const struct contrast *contrast);
void empty_lookup(struct run *run, request_list requests);

/* This reads resources again, beside their schemas. */
bool refused_null(struct run *run, struct failure *failure);

/* The index of the request that a step of the input comes from. */
size_t run_source_of(const struct run *run, const struct step *step);

/* For a step of another render, which the plan outlasts: its template, or NULL. */
const char *run_template_of(struct plan *plan, const struct step *step);

/* Gives the findings of an app's own renders a template or a file, in place of a line of those. */
void run_name_places(struct run *run, request_list requests);

/* For a plan of Argo CD alone: plans its rewrite too, to see which remedies are not needed. */
void run_mark_what_rewrite_mends(struct run *run);

/* Sorts the findings, and sets the refusal. */
void run_decide(struct run *run, bool has_output);

#endif
