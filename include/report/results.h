/*
 * The formats of `audit` and `check --each`: a table with a row for each result, and their details.
 */
#ifndef HOOK2WAVE_REPORT_RESULTS_H
#define HOOK2WAVE_REPORT_RESULTS_H

#include "audit/results.h"
#include "report/report.h"

/* They fail if the details cannot be read back. */
bool report_audit(struct page *page, const struct results *results, enum format format,
		  struct failure *failure);
bool report_each(struct page *page, const struct results *results, enum format format,
		 struct failure *failure);

#endif
