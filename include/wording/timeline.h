/*
 * The plan in the order of the sync, with each step's reasons: what the three
 * formats of `explain` have in common.
 */
#ifndef HOOK2WAVE_WORDING_TIMELINE_H
#define HOOK2WAVE_WORDING_TIMELINE_H

#include "plan/plan.h"

/* Why a step is as it is. */
struct reason {
	const char *source; /* "default", "rule", "operation" or a correction's id */
	const char *text;
	const char *placeless; /* the same without a rule's file and line */
};

struct row {
	const struct step *step;
	const char *origin; /* what it was under Helm, or "" */
	struct {
		const struct reason *items; /* none if nothing concerns it */
		size_t len;
	} reasons;
};

enum section_type { SECTION_WAVE, SECTION_IDLE, SECTION_DROPPED };

/* One wave, or what no wave has. */
struct section {
	enum section_type type;
	const char *title;
	struct {
		const struct row *items; /* those with reasons first */
		size_t len;
	} rows;
	size_t untouched; /* how many rows at the end have no reason */
};

/* Owns everything but the steps. */
struct timeline {
	VEC(struct row) rows;
	VEC(struct section) sections;
	VEC(struct reason) shared; /* what is said of many steps at once */
	bool folds_corrections;	   /* so a row without a reason may yet be edited */
	struct arena arena;
	const char *summary; /* such as "19 resources in 3 waves (argocd)" */
};

/* The plan's findings must be sorted. If it `folds`, rows leave out the shared corrections
 * and the gates. */
void timeline_build(struct timeline *timeline, const struct plan *plan, bool folds);

void timeline_free(struct timeline *timeline);

/* One line for each step, by index, that says why it changes. They are in the plan's arena. */
const char *const *timeline_reasons(struct plan *plan);

#endif
