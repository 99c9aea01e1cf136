/*
 * A finding that one template gives many apps is shown once, for the first, with the names of the
 * others. So is each sort of finding that has no verdict.
 */
#ifndef HOOK2WAVE_REPORT_REPEATS_H
#define HOOK2WAVE_REPORT_REPEATS_H

#include "audit/results.h"
#include "report/report.h"

struct repeat {
	uint64_t first, last; /* the rows, by their offsets */
	size_t count;	      /* of the others */
	struct buf names;
};

/* Zero it, and free it. */
struct repeats {
	struct table by_cause;
	VEC(struct repeat) all;
};

/* For each row before any is printed, with the findings that it would show. */
void repeats_count(struct repeats *repeats, const struct result *row, const finding_list *shown);

/* Takes out those that another row shows. */
void repeats_drop(const struct repeats *repeats, const struct result *row, finding_list *shown);

/* As Markdown if the page is a comment. */
void repeats_print(const struct repeats *repeats, struct page *page, const finding_list *shown);

void repeats_free(struct repeats *repeats);

#endif
