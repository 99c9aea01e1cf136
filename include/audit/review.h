/*
 * `audit --base`: the apps that differ between two revisions of a fleet, each with what its sync
 * will do, and with what is new among its findings.
 */
#ifndef HOOK2WAVE_AUDIT_REVIEW_H
#define HOOK2WAVE_AUDIT_REVIEW_H

#include "audit/queue.h"

/* Set the first two, which are borrowed and have `surveyed`, and zero the rest. Free `results`. */
struct review {
	struct audit *base, *head;
	struct results results;
	size_t app_count; /* of the working tree */
	size_t unjudged;  /* apps and sets that cannot be rendered, and seem not to have changed */
};

bool review_run(struct review *review, struct failure *failure);

/* What the base revision did not have. A finding counts if it has a verdict. */
size_t result_new_dangers(const struct result *result);
size_t result_new_findings(const struct result *result);

#endif
