/*
 * What a worker hands to its parent through a file: what it has found, and its result.
 */
#ifndef HOOK2WAVE_AUDIT_HANDOVER_H
#define HOOK2WAVE_AUDIT_HANDOVER_H

#include "app/find.h"
#include "audit/results.h"

/* In the worker. The first is a finder's `take`, whose context points to the descriptor. */
bool handover_found(void *fd, const struct found *found, struct failure *failure);
bool handover_result(int fd, struct result result);

/* Takes back all that was handed over. */
bool handover_revoke(int fd);

/* In the parent. */
bool handover_read(int fd, struct finder finder, struct results *results, struct failure *failure);

#endif
