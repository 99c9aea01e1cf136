/*
 * What the name of a kind or of a workload suggests.
 */
#ifndef HOOK2WAVE_EVIDENCE_GUESS_H
#define HOOK2WAVE_EVIDENCE_GUESS_H

#include "base/buf.h"
#include "k8s/resource.h"

/* The plural that its row gives, or else English grammar. */
const char *guess_plural(const struct resource *resource, struct arena *arena);

bool guess_cluster_scope(struct kind kind);

/* How much a workload's name looks like that of an operator. A higher value wins. */
enum likeness { LIKE_NOTHING, LIKE_MANAGER, LIKE_CONTROLLER, LIKE_OPERATOR, LIKE_ITS_OPERATOR };

enum likeness guess_likeness(const char *workload, const struct kind_row *row);

#endif
