/*
 * Runs the passes over a plan that has all of its input.
 */
#ifndef HOOK2WAVE_PASSES_PIPELINE_H
#define HOOK2WAVE_PASSES_PIPELINE_H

#include "plan/plan.h"

/* Which passes to run. --stream needs them apart. */
enum pass_scope {
	PLACING = 1,	   /* before any correction */
	WHOLE_RELEASE = 2, /* what takes more than one document to see */
	ONE_DOCUMENT = 4,
	ALL_PASSES = PLACING | WHOLE_RELEASE | ONE_DOCUMENT,
	SECOND_RENDER = 8,  /* once the plan has the differences from another render */
	OUTPUT_FOLDER = 16, /* once it knows what the folder holds */
};

void pipeline_run(struct plan *plan, unsigned scopes);

#endif
