/*
 * `patches --for chart`: the plan as edits to a chart's templates, which leave Helm as it was.
 */
#ifndef HOOK2WAVE_REPORT_CHART_EDITS_H
#define HOOK2WAVE_REPORT_CHART_EDITS_H

#include "report/report.h"

void report_chart_edits(struct page *page, struct plan *plan);

#endif
