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

#define COPIES_IN_ARGO_CD "it is rendered more than once, and Argo CD applies only the last copy"
#define COPIES_IN_PULUMI "it is rendered more than once, and one object cannot be two resources"

/* Visits each object that is rendered more than once and applied. `harm` is passed on. */
void copies_visit(struct plan *plan,
		  void (*visit)(struct plan *plan, struct copies copies, const char *harm),
		  const char *harm);

#endif
