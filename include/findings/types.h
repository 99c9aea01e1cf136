/*
 * The types of finding, from findings/table.def. All of it is static.
 */
#ifndef HOOK2WAVE_FINDINGS_TYPES_H
#define HOOK2WAVE_FINDINGS_TYPES_H

#include <stdint.h>

#define GROUP(name)
#define FINDING(constant, ...) FINDING_##constant,
enum finding_id {
#include "findings/table.def"
	FINDING_COUNT
};
#undef FINDING
#undef GROUP

/* One bit for each finding. */
typedef uint64_t finding_set;
#define FINDING_BIT(id) ((finding_set)1 << (id))

/* What the help ends with, to be pasted. */
enum remedy_type {
	REMEDY_IGNORE,		   /* an `ignore` entry */
	REMEDY_HIDE,		   /* one that keeps the correction */
	REMEDY_RULE,		   /* a rule for the resource, with `rule` as its body */
	REMEDY_KIND_RULE,	   /* the same for all of its kind */
	REMEDY_WAVE,		   /* rules that put it in the wave `number`, in the Sync phase */
	REMEDY_IGNORE_DIFFERENCES, /* part of the Application */
	REMEDY_CONFIG,		   /* `rule`, as keys of the config itself */
	REMEDY_DETECT,		   /* `operation: detect`, where that can hold the task */
	REMEDY_COMMANDS,	   /* `rule`, or else the lines of the finding's `fields` */
	REMEDY_NONE,		   /* the help says it all */
};

struct remedy {
	const char *help;
	enum remedy_type type;
	const char *rule;
};

/* By finding_id. The ids end with NULL. */
extern const char *const finding_ids[], *const finding_causes[];
extern const struct remedy finding_remedies[];

#endif
