/*
 * The types of finding, from findings/table.def. All of it is static.
 */
#ifndef HOOK2WAVE_FINDINGS_TYPES_H
#define HOOK2WAVE_FINDINGS_TYPES_H

#include "base/str.h"

#define FINDING(constant, ...) FINDING_##constant,
enum finding_id {
#include "findings/table.def"
	FINDING_COUNT
};
#undef FINDING

/* Zeroed, it is empty. */
typedef struct {
	uint64_t bits[(FINDING_COUNT + 63) / 64];
} finding_set;

bool finding_set_has(const finding_set *set, enum finding_id id);
bool finding_set_is_empty(const finding_set *set);
void finding_set_add(finding_set *set, enum finding_id id);
void finding_set_merge(finding_set *set, const finding_set *more);

/* What a warning means for an app, from the least. */
enum consequence { APP_IS_FINE, APP_DRIFTS, APP_IS_HARMED, APP_IS_BROKEN };

/* When a fault strikes, from what a running app meets last. In a fault, the first is its row's. */
enum occasion { USUAL_OCCASION, AT_DELETE, AT_INSTALL, AT_UPGRADE, AT_EVERY_SYNC };

/* What the help ends with, to be pasted. */
enum remedy_type {
	REMEDY_USUAL,		   /* in a fault: that of its row */
	REMEDY_NONE,		   /* the help says it all */
	REMEDY_IGNORE,		   /* an `ignore` entry */
	REMEDY_HIDE,		   /* one that keeps the correction */
	REMEDY_COMMANDS,	   /* `lines`, for a shell */
	REMEDY_IGNORE_DIFFERENCES, /* `pointers`, as part of the Application */
	REMEDY_APPLICATION,	   /* none either: the help says to run `application` */
	REMEDY_CLIENT_SIDE_DIFF,   /* an annotation of the Application */
	REMEDY_RULE,		   /* a rule for the resource, with `lines` as its body */
	REMEDY_CONFIG,		   /* `lines`, as keys of the config itself */
	REMEDY_GATES,		   /* the same, where a gate can hold the Job */
	REMEDY_LEAVE_PRE_SYNC, /* rules that put it, and all in `also`, in early waves of Sync */
	REMEDY_WAVE,	       /* rules that put it in `wave`, in the Sync phase */
	REMEDY_OTHER_WAVE,     /* the same for the other resource, and all in `also` */
	REMEDY_BEFORE,	       /* a rule that puts it before `anchor` */
	REMEDY_AFTER,	       /* or after */
	REMEDY_ANCHOR_FIRST,   /* a rule that puts `anchor` before it */
	REMEDY_KIND_AFTER,     /* one that puts all of its kind after `anchor` */
};

#define FIRST_REMEDY_OF_REWRITE REMEDY_RULE

/* One more resource that a remedy takes in. */
struct remedy_part {
	const struct step *step;
	const char *pointers;
	const struct remedy_part *next;
};

/* Make one with the macros below, each of which takes what its type needs. Texts are borrowed. */
struct remedy {
	enum remedy_type type;
	bool is_optional; /* it may do harm if the guess is wrong, so `application` leaves it out */
	bool is_default;  /* it only undoes a setting, and so changes nothing without one */
	const char *help; /* NULL for that of its row */
	union {
		const char *lines;
		const char *pointers; /* field paths, one to a line; see k8s/field_path.h */
		long long wave;
		const struct step *anchor;
	};
	const struct remedy_part *also;
	const char *left_alone; /* which fields it cannot take in, and why; or NULL */
};

/* Each is the inside of a remedy's braces, which `.help` may follow. */
#define BY_HELP_ALONE .type = REMEDY_NONE
#define BY_IGNORING .type = REMEDY_IGNORE
#define BY_HIDING .type = REMEDY_HIDE
#define BY_RULE(body) .type = REMEDY_RULE, .lines = (body)
#define BY_ANNOTATION(line) BY_RULE("annotations:\n  " line)
#define BY_CONFIG(keys) .type = REMEDY_CONFIG, .lines = (keys)
#define BY_CONVERTING BY_RULE("hooks: auto"), .is_default = true
#define BY_GATES                                                                                   \
	.type = REMEDY_GATES, .lines = "operation: auto # the default, or detect",                 \
	.is_default = true
#define BY_COMMANDS(commands) .type = REMEDY_COMMANDS, .lines = (commands)
#define BY_IGNORING_FIELDS(fields) .type = REMEDY_IGNORE_DIFFERENCES, .pointers = (fields)
#define BY_APPLICATION .type = REMEDY_APPLICATION
#define BY_CLIENT_SIDE_DIFF .type = REMEDY_CLIENT_SIDE_DIFF
#define BY_LEAVING_PRE_SYNC(jobs) .type = REMEDY_LEAVE_PRE_SYNC, .also = (jobs)
#define BY_WAVE(number) .type = REMEDY_WAVE, .wave = (number)
#define BY_WAVE_OF_OTHER(number) .type = REMEDY_OTHER_WAVE, .wave = (number)
#define BY_GOING_BEFORE(step) .type = REMEDY_BEFORE, .anchor = (step)
#define BY_GOING_AFTER(step) .type = REMEDY_AFTER, .anchor = (step)
#define BY_PUTTING_FIRST(step) .type = REMEDY_ANCHOR_FIRST, .anchor = (step)
#define BY_KIND_GOING_AFTER(step) .type = REMEDY_KIND_AFTER, .anchor = (step)

/* By finding_id. The ids end with NULL. */
extern const char *const finding_ids[];
extern const struct finding_entry {
	const char *cause, *ignorable;
	const char *correction; /* or NULL */
} finding_entries[];
extern const struct remedy finding_remedies[];
extern const struct effect {
	enum consequence consequence;
	enum occasion when;
	const char *clause; /* follows a resource's name in a row of `audit` */
} finding_effects[];

#endif
