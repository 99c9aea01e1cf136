/*
 * `audit`: a verdict for each app, and the details of those that are not fine.
 */
#ifndef HOOK2WAVE_REPORT_AUDIT_H
#define HOOK2WAVE_REPORT_AUDIT_H

#include "report/report.h"

/* The first four are those of `enum consequence`. */
enum verdict {
	VERDICT_FINE,
	VERDICT_DRIFTS,
	VERDICT_HARMFUL,
	VERDICT_BROKEN,
	VERDICT_SKIPPED,
	VERDICT_FAILED,
	VERDICT_COUNT
};

/* The steps that mend an app, in the order in which they are taken. */
enum advice {
	ADVICE_PATCHES = 1,
	ADVICE_REWRITE = 2,
	ADVICE_DETECT = 4,
	ADVICE_APPLICATION = 8,
	ADVICE_BY_HAND = 16,
};

enum { LONGEST_AUDIT_CAUSE = 400 };

/* It holds no pointer, so that a worker can hand it on as it is. */
struct audit_result {
	enum verdict verdict;
	unsigned advice;
	size_t resources, changed;
	char subject[LONGEST_AUDIT_CAUSE], clause[LONGEST_AUDIT_CAUSE];
};

struct audit_row {
	const char *name; /* borrowed */
	enum verdict verdict;
	unsigned advice;
	size_t changed;
	const char *subject, *clause; /* borrowed */
	uint64_t start, end;	      /* of its section, for the caller */
};

typedef VEC(struct audit_row) audit_rows;

typedef VEC(const struct plan *) plan_set;

/* What stays to be done by hand is in `left`. `error` is NULL for an app that was judged. */
struct audit_details {
	const char *name, *error;
	plan_set today, left;
};

void audit_section(struct page *page, const struct audit_result *result,
		   const struct audit_details *details, enum format format);

/* Worst first. */
void audit_sort(audit_rows *rows);

/* What comes before the sections, and after them. */
void audit_head(struct page *page, const audit_rows *rows, enum format format);
void audit_tail(struct page *page, const audit_rows *rows, enum format format);

#endif
