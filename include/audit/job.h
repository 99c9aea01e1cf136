/*
 * One member of a fleet in a worker, which frees nothing. For src/audit alone.
 */
#ifndef HOOK2WAVE_AUDIT_JOB_H
#define HOOK2WAVE_AUDIT_JOB_H

#include "app/sources.h"
#include "audit/judge.h"
#include "audit/queue.h"

/* It must not move. */
struct job {
	const struct audit *audit;
	size_t index;
	const struct member *member;
	struct workspace workspace;
	struct surroundings where;
	struct yaml_doc doc;
	struct judge judge;   /* it has the member's text once that is parsed */
	struct result result; /* it has a name once there is one */
	struct arena arena;
	struct failure failure;
};

void job_start(struct job *job, const struct audit *audit, size_t index);

/* An app or a set; and then an app's requests. */
bool job_parse(struct job *job);
bool job_read_sources(struct job *job);

/* Makes its failure its result. */
void job_fail(struct job *job);

bool job_hand_over(const struct job *job, int fd);

/* In the parent: the result of one whose worker has ended with that status. */
struct result job_lost(const struct audit *audit, size_t index, int status, struct arena *arena);

#endif
