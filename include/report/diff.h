/*
 * The formats of `diff`. None shows what a resource holds.
 */
#ifndef HOOK2WAVE_REPORT_DIFF_H
#define HOOK2WAVE_REPORT_DIFF_H

#include "diff/diff.h"
#include "report/report.h"

void report_diff(struct page *page, const sync_changes *changes, enum format format);

/* Its parts, for `audit --base`. The first adds "2 to update, 1 to run", and tells whether a
 * tracked resource is among them. */
bool report_change_counts(struct buf *out, const sync_changes *changes);
void report_changes_text(struct page *page, const sync_changes *changes);
void report_changes_json(struct page *page, const sync_changes *changes);
void report_changes_markdown(struct page *page, const sync_changes *changes);
void report_danger_markdown(struct buf *out, const struct sync_change *change);

#endif
