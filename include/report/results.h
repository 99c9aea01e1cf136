/*
 * The formats of `audit` and `check --each`: a table with a row for each result, and their details.
 */
#ifndef HOOK2WAVE_REPORT_RESULTS_H
#define HOOK2WAVE_REPORT_RESULTS_H

#include "audit/review.h"
#include "report/report.h"

/* They fail if the details cannot be read back. */
bool report_audit(struct page *page, const struct results *results, enum format format,
		  struct failure *failure);
bool report_review(struct page *page, const struct review *review, enum format format,
		   struct failure *failure);
bool report_each(struct page *page, const struct results *results, enum format format,
		 struct failure *failure);

#define SEE_JSON "Run it with `-o json` to see all"

/* What the first two share. The row of JSON is left open. */
void report_app_json(struct page *page, const struct result *result);

/* Appends the two texts as a cell of at least that width. The second widens a column to them,
 * unless they are wider than `widest`: such a text is not cut, but moves the rest of its row. */
size_t table_add_cell(struct buf *out, const char *first, const char *second, size_t width);
void table_widen(size_t *width, const char *first, const char *second, size_t widest);

#endif
