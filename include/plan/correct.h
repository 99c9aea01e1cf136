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

/* Its texts are finished sentences, static or from plan_say(). */
struct fault {
	enum finding_id id;
	const struct step *step; /* the one that is corrected */
	const struct step *other;
	const char *text;      /* what goes wrong; NULL to say nothing */
	const char *corrected; /* what is said if it is corrected; NULL to say nothing */
	enum harm harm;
	enum occasion when;
	const struct rule *rule; /* its cause, or NULL */
	struct remedy remedy;
	struct position at;   /* the step's, if left out */
	bool is_shared;	      /* a correction of many steps, which `explain` shows once */
	const char *manager;  /* FIELDS_OF_CONTROLLERS or FIELDS_OF_OTHERS, if to ignore those mends
				 it */
	bool is_about_health; /* of `step`, as Argo CD's built-in check has it */
	bool is_harmless;     /* it has not the consequence that its row gives */
};

/* A text that lasts as long as the plan. The compiler checks that it has all that it names. */
#define plan_say(plan, ...) arena_printf(&(plan)->arena, __VA_ARGS__)

void plan_report(struct plan *plan, struct fault fault);
#define PLAN_REPORT(plan, ...) plan_report(plan, (struct fault){ __VA_ARGS__ })

/* One finding that lists the steps after the fault's text, if there are any. */
void plan_report_together(struct plan *plan, const step_list *steps, struct fault fault);

/* For what goes wrong with a Helm hook that Argo CD gets as it is. Any other step is passed over.
 */
void plan_report_unconverted(struct plan *plan, struct fault fault);

/* Whether a rewrite leaves its hook as the chart wrote it, so that no gate can hold it. */
bool plan_keeps_hook(const struct plan *plan, const struct step *step);

bool plan_can_move(const struct plan *plan, const struct step *step);

/* Gives it a wave of the Sync phase. The second has its needs follow, even if none was a hook. */
bool plan_move(struct plan *plan, struct fault fault, struct sync_position to);
bool plan_move_with_needs(struct plan *plan, struct fault fault, struct sync_position to);

/* Puts a hook that was beside the ordinary resources among the pre hooks. */
void plan_join_pre_hooks(struct plan *plan, const struct step *step);

/* Makes all of the edits, or none. Their texts are borrowed for the plan's life. */
bool plan_edit_all(struct plan *plan, struct fault fault, const struct edit *edits, size_t count);
#define PLAN_EDIT(plan, fault, ...)                                                                \
	plan_edit_all(plan, fault, (struct edit[]){ __VA_ARGS__ },                                 \
		      COUNT_OF(((struct edit[]){ __VA_ARGS__ })))

/* An edit that corrects no fault, but expresses a rule or a placement. */
bool plan_add_edit(struct plan *plan, const struct step *step, struct edit edit);

/* The same for an EDIT_TEXT, which takes the place of a recent one of that key. */
bool plan_set_text(struct plan *plan, const struct step *step, const char *path, const char *key,
		   const char *value);

/* Leaves it as the chart wrote it, for good. */
bool plan_leave_as_is(struct plan *plan, struct fault fault);

/* Makes it a Sync hook where it is. */
bool plan_make_hook(struct plan *plan, struct fault fault);

/* Hands those events to a copy in their own place, of which the finding then speaks; or NULL. */
const struct step *plan_split(struct plan *plan, struct fault fault, unsigned events);

/* Adds a copy that is a PostDelete hook, and is deleted after use. NULL, and no report, if it
 * cannot. */
const struct step *plan_copy_for_deletion(struct plan *plan, struct fault fault);

/* Drops it in favour of `kept`, a copy of the same object, which takes over its delete events. */
bool plan_can_merge(const struct plan *plan, const struct step *step);
void plan_merge(struct plan *plan, struct fault fault, const struct step *kept);

/* Says that a Job writes to it, whether or not that is reported. */
void plan_note_written_by_job(const struct step *step);

/* Says that no gate may skip the Job, since it fills a hook. */
void plan_note_refills_hook(const struct step *job);

/* Says that an earlier run has ordered the input, so that no later pass orders it again. */
void plan_keep_order(struct plan *plan);

/* Moves the groups of hooks to that distance from wave 0. */
void plan_set_offset(struct plan *plan, struct fault fault, long long offset);
bool plan_follows_offset(const struct step *step);

#endif
