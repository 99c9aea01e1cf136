/*
 * What shows only between apps. A worker notes what its app claims, and the parent compares the
 * claims of all. They wait in the spool, so that only a number for each is ever in memory.
 */
#ifndef HOOK2WAVE_AUDIT_BETWEEN_H
#define HOOK2WAVE_AUDIT_BETWEEN_H

#include "audit/results.h"
#include "yaml/doc.h"

/* Its texts are in `arena`, and the caller owns the list. `cluster` is "" if the app names none. */
claim_list claims_of(struct yaml app, const char *cluster, const struct plan *plan,
		     struct arena *arena);

/* What the objects of one namespace have in common, or with "" those that have none. */
uint64_t claim_place(const char *cluster, const char *namespace);

/* Each adds its finding to rows that are sorted, and sorts them again. */
bool shared_object(struct results *results, struct failure *failure);
bool child_finalizer(struct results *results, struct failure *failure);

#endif
