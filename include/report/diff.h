/*
 * The formats of `diff`. None shows what a resource holds.
 */
#ifndef HOOK2WAVE_REPORT_DIFF_H
#define HOOK2WAVE_REPORT_DIFF_H

#include "diff/diff.h"
#include "report/report.h"

void report_diff(struct page *page, const sync_changes *changes, enum format format);

#endif
