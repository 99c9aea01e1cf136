/*
 * Two versions of one app, in a worker, which frees nothing. For src/audit alone.
 */
#ifndef HOOK2WAVE_AUDIT_PAIR_H
#define HOOK2WAVE_AUDIT_PAIR_H

#include "audit/job.h"

/* Each leaves the result in the last job. An app that was added has no `old`. */
void pair_compare(struct job *old, struct job *new);
void pair_remove(struct job *old);

/* For an app that has not changed: only what concerns another. */
void pair_claim(struct job *job);

/* Marks what the first result has too. */
void pair_mark_old(const struct result *old, struct result *new, const struct plan *plan);

#endif
