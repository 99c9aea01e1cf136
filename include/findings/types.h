/*
 * The catalogue of findings. Their ids are public: configs name them in `ignore`.
 * docs/findings.md describes each one, and a test keeps the two in step.
 */
#ifndef HOOK2WAVE_FINDINGS_TYPES_H
#define HOOK2WAVE_FINDINGS_TYPES_H

#include <stdint.h>

enum finding_id {
	/* Corrections to one document. */
	FINDING_SHORT_TTL,
	FINDING_TOO_LARGE,
	FINDING_NOT_A_STRING,
	FINDING_GENERATED_BACKUPS,
	/* Corrections to the whole release. */
	FINDING_TWIN,
	FINDING_UPGRADE_ONLY_TASK,
	FINDING_AWAITED_JOB,
	FINDING_LATE_NEED,
	FINDING_EARLY_CLAIM,
	FINDING_PINNED_NEED,
	FINDING_MISSING_CRD,
	FINDING_LARGE_WEIGHT,
	/* What no rewrite can settle. */
	FINDING_UNSTABLE_SECRET,
	FINDING_UNSTABLE_FIELD,
	FINDING_UNSTABLE_NAME,
	FINDING_INSTALL_TASK_RERUNS,
	FINDING_IMMUTABLE_JOB,
	FINDING_SAME_WEIGHT_TASKS,
	FINDING_REPLACE_ON_HOOK,
	FINDING_DELETE_HOOK,
	FINDING_BAD_WEIGHT,
	FINDING_UNKNOWN_EVENT,
	FINDING_DUPLICATE,
	/* About rules and input. */
	FINDING_UNUSED_RULE,
	FINDING_DROPPED_NEED,
	FINDING_RENAMED_JOB,
	FINDING_NOT_A_RESOURCE,
	FINDING_NO_RESOURCES,
	FINDING_SECRET_IN_OUTPUT,
	FINDING_STREAM_UNCHECKED,
	/* About Helm hooks that Argo CD gets unconverted. */
	FINDING_DELETED_ON_EVERY_SYNC,
	FINDING_NEVER_APPLIED,
	FINDING_JOB_CANNOT_RERUN,
	FINDING_RUNS_TOO_EARLY,
	/* About one engine. */
	FINDING_UNHOOKED_NEED,
	FINDING_DROPPED_HOOKS,
	FINDING_PERMANENT_HELPER,
	FINDING_UNKNOWN_SCOPE,
	FINDING_CANNOT_LINK,
	FINDING_COUNT
};

/* One bit for each finding. */
typedef uint64_t finding_set;
#define FINDING_BIT(id) ((finding_set)1 << (id))

/* What the help ends with, to be pasted. */
enum remedy {
	REMEDY_IGNORE,		   /* an `ignore` entry */
	REMEDY_HIDE,		   /* one that keeps the correction */
	REMEDY_RULE,		   /* a rule for the resource, with `rule` as its body */
	REMEDY_IGNORE_DIFFERENCES, /* part of the Application */
	REMEDY_NONE,		   /* the help says it all */
};

struct finding_type {
	const char *id;
	const char *help;
	enum remedy remedy;
	const char *rule;
};

extern const struct finding_type finding_types[FINDING_COUNT];

#endif
