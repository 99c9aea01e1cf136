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

/* Sorts the findings, and sets the refusal. */
void run_decide(struct run *run, bool has_output);

#endif
