/*
 * What a pass works with. The plan frees all of it when the pass ends, so a pass frees nothing.
 */
#ifndef HOOK2WAVE_PLAN_SCRATCH_H
#define HOOK2WAVE_PLAN_SCRATCH_H

#include "plan/earliest.h"

/* Zeroed memory. */
void *plan_scratch(struct plan *plan, size_t count, size_t size);

/* An array with one zeroed item for each step, by its index. */
#define PLAN_BY_STEP(plan, type) ((type *)plan_scratch(plan, (plan)->steps.len, sizeof(type)))

/* Each starts empty. plan_vector() is for any VEC. */
void *plan_vector(struct plan *plan);
step_list *plan_list(struct plan *plan);
struct table *plan_table(struct plan *plan);
struct earliest *plan_index(struct plan *plan);

/* An index of the steps that `wanted` picks, under their own names and those of what they make. */
struct earliest *plan_objects(struct plan *plan, step_filter wanted);

struct walk *plan_walk(struct plan *plan);

/* The steps that `wanted` picks, in the order of the sync. */
step_list *plan_steps(struct plan *plan, step_filter wanted);

/* The same, without those for which `ignore` turns off that finding. */
step_list *plan_steps_for(struct plan *plan, enum finding_id id, step_filter wanted);

/* Over plan_steps(); and over all steps, in the order of the input. */
#define EACH_STEP(step, plan, wanted) EACH_IN(step, plan_steps(plan, wanted))
#define EACH_STEP_FOR(step, plan, id, wanted) EACH_IN(step, plan_steps_for(plan, id, wanted))
#define ALL_STEPS(step, plan) EACH_IN(step, &(plan)->steps)

void plan_end_pass(struct plan *plan);

#endif
