/*
 * `patches --for chart`: the plan as edits to a chart's templates, which leave Helm as it was.
 */
#ifndef HOOK2WAVE_REPORT_CHART_EDITS_H
#define HOOK2WAVE_REPORT_CHART_EDITS_H

#include "report/report.h"

/* One line for each step, by index, that says why it changes. They are in the plan's arena. */
const char *const *report_reasons(struct plan *plan);

void report_chart_edits(struct page *page, struct plan *plan);

#endif
