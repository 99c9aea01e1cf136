/*
 * The steps that are copies of one object: the same kind, namespace and name.
 */
#ifndef HOOK2WAVE_PLAN_COPIES_H
#define HOOK2WAVE_PLAN_COPIES_H

#include "plan/scratch.h"

/* Lasts for one visit. */
struct copies {
	const step_list *all;	     /* from the last in the input to the first */
	const struct step *survivor; /* whose content Helm leaves in the cluster */
	bool are_twins;		     /* one is a hook, and none is a Job */
};

/* Visits each object that is rendered more than once and applied. `harm` says what comes of that.
 */
void copies_visit(struct plan *plan,
		  void (*visit)(struct plan *plan, struct copies copies, const char *harm));

#endif
