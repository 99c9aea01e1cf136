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

/* Whether a label holds a version, such as "1.2" or "db-1.2.3". */
bool guess_is_version(struct str key, struct str value);

/* Whether a label of that workload will have another value while its name stays the same. */
bool guess_label_changes(struct str key, struct str value, const char *workload);

enum stamp { NO_STAMP, STAMP_OF_DATE, STAMP_OF_TIME };

/* Whether it holds a date, as "job-2026-03-14" does, or a time of day too. */
enum stamp guess_stamp(struct str name);

/* Whether it ends as .Release.Revision does under `helm template`. */
bool guess_ends_in_revision(struct str name);

/* Whether it has more digits than a word such as "s3" does. */
bool guess_may_hold_version(struct str name);

/* How much a workload's name looks like that of an operator. A higher value wins. */
enum likeness { LIKE_NOTHING, LIKE_MANAGER, LIKE_CONTROLLER, LIKE_OPERATOR, LIKE_ITS_OPERATOR };

enum likeness guess_likeness(const char *workload, const struct kind_row *row);

#endif
