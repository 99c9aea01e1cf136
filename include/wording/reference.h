/*
 * A finding's entry in the manual, from its row of the table.
 */
#ifndef HOOK2WAVE_WORDING_REFERENCE_H
#define HOOK2WAVE_WORDING_REFERENCE_H

#include "base/buf.h"
#include "findings/types.h"

/* Appends paragraphs of one line each, with an empty line between them. Names are in backticks. */
void reference_of_finding(struct buf *out, enum finding_id id);

#endif
