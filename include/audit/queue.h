/*
 * Has each app of a queue judged by a worker. The queue may grow while it is worked on.
 */
#ifndef HOOK2WAVE_AUDIT_QUEUE_H
#define HOOK2WAVE_AUDIT_QUEUE_H

#include "app/find.h"
#include "audit/results.h"
#include "run/run.h"

/* The caller frees `apps` and `results`. */
struct audit {
	struct applications apps;
	struct run_settings settings;
	struct workspace workspace; /* open */
	size_t at_once;
	unsigned seconds;				/* for each app */
	void (*show_progress)(size_t done, size_t all); /* or NULL */
	struct results results;
};

bool audit_judge_all(struct audit *audit, struct failure *failure);

#endif
