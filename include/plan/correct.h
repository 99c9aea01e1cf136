/*
 * How a pass reports a fault, or asks the plan to correct it.
 *
 * Only these calls apply `ignore`, the engine's reach and the severity. Each correcting
 * call returns whether it did, and reports the fault as corrected or as remaining.
 */
#ifndef HOOK2WAVE_PLAN_CORRECT_H
#define HOOK2WAVE_PLAN_CORRECT_H

#include "plan/plan.h"

enum harm {
	HARM_LIKELY,	  /* a warning, unless it is corrected */
	HARM_POSSIBLE,	  /* a note */
	HARM_REMAINS,	  /* a warning even if it is corrected */
	HARM_BLOCKS_SYNC, /* an error if a rule placed either step, and else a warning */
	HARM_CERTAIN,	  /* an error */
};

/* The fields that a finding also has are described there. */
struct fault {
	enum finding_id id;
	struct step *step; /* the one that is corrected */
	const struct step *other;
	const char *text;      /* what goes wrong; NULL to say nothing */
	const char *corrected; /* what is said if it is corrected; NULL to say nothing */
	enum harm harm;
	const struct rule *rule;
	const char *detail, *fields;
	int64_t number;
	const struct remedy *remedy; /* NULL for the usual one of its id */
	struct position at;	     /* the step's, if left out */
	bool is_shared;
};

void plan_report(struct plan *plan, struct fault fault);
#define PLAN_REPORT(plan, ...) plan_report(plan, (struct fault){ __VA_ARGS__ })

/* Says what the engine does in place of the operation detect. */
void plan_report_instead_of_detect(struct plan *plan);

bool plan_can_move(const struct plan *plan, const struct step *step);

/* Gives it a wave of the Sync phase, which becomes the finding's number. */
bool plan_move(struct plan *plan, struct fault fault, struct sync_position to);

/* Makes all of the edits, or none. Their texts are borrowed for the plan's life. */
bool plan_edit_all(struct plan *plan, struct fault fault, const struct edit *edits, size_t count);
#define PLAN_EDIT(plan, fault, ...)                                                                \
	plan_edit_all(plan, fault, (struct edit[]){ __VA_ARGS__ },                                 \
		      COUNT_OF(((struct edit[]){ __VA_ARGS__ })))

/* An edit that corrects no fault, but expresses a rule or a placement. */
bool plan_add_edit(struct plan *plan, struct step *step, struct edit edit);

/* Leaves it as the chart wrote it, for good. */
bool plan_leave_as_is(struct plan *plan, struct fault fault);

/* Makes it a Sync hook where it is. */
bool plan_make_hook(struct plan *plan, struct fault fault);

/* Hands those of its events to a copy, of which the finding then speaks. NULL if it does not. */
struct step *plan_split(struct plan *plan, struct fault fault, unsigned events);

/* Drops it in favour of `kept`, a copy of the same object, which takes on its duties. */
bool plan_can_merge(const struct plan *plan, const struct step *step);
void plan_merge(struct plan *plan, struct fault fault, struct step *kept);

/* Moves the groups of hooks to that distance from wave 0. */
void plan_set_offset(struct plan *plan, struct fault fault, int64_t offset);
bool plan_follows_offset(const struct step *step);

#endif
