/*
 * A finding's entry in the manual, from its row of the table.
 */
#ifndef HOOK2WAVE_WORDING_REFERENCE_H
#define HOOK2WAVE_WORDING_REFERENCE_H

#include "base/buf.h"
#include "findings/types.h"

/* Both append Markdown: paragraphs of one line each, names in backticks, and indented lines to
 * paste. */
void reference_of_cure(struct buf *out, enum finding_id id);
void reference_of_finding(struct buf *out, enum finding_id id);

#endif
