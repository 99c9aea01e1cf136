/*
 * `check --each`: one row for each release, and then their findings.
 *
 * Only the rows stay in memory. Each release's findings are written as a section of their own.
 */
#ifndef HOOK2WAVE_REPORT_FLEET_H
#define HOOK2WAVE_REPORT_FLEET_H

#include "report/report.h"

/* Texts are borrowed. */
struct fleet_row {
	const char *name;
	const char *failure; /* why it could not be read, or NULL */
	size_t resources, counts[SEVERITY_ERROR + 1];
	finding_set serious;
	enum consequence consequence; /* the worst */
	uint64_t start, end;	      /* of its section, for the caller */
};

typedef VEC(struct fleet_row) fleet;

void fleet_count(struct fleet_row *row, const struct plan *plan);

/* Worst first. */
void fleet_sort(fleet *rows);

/* `plan` is NULL for a release that could not be read. */
void fleet_section(struct page *page, const struct fleet_row *row, const struct plan *plan,
		   enum format format);

/* What comes before the sections, between two that are not empty, and after them. */
void fleet_head(struct page *page, const fleet *rows, enum format format);
const char *fleet_separator(enum format format);
const char *fleet_tail(enum format format);

#endif
