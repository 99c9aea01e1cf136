/*
 * Has a worker take each member of a fleet: judge an app, expand a set, or render a root. What
 * that brings joins the fleet.
 */
#ifndef HOOK2WAVE_AUDIT_QUEUE_H
#define HOOK2WAVE_AUDIT_QUEUE_H

#include "audit/fleet.h"
#include "audit/results.h"
#include "run/run.h"

/* The caller frees `results`. The rest is borrowed. */
struct audit {
	struct fleet *fleet;
	const struct workspace *workspace; /* open */
	struct run_settings settings;
	const text_list *values; /* files, for a root that is a chart */
	size_t at_once;
	unsigned seconds; /* for each member */
	bool only_finds;  /* so that only an error is a result */
	const char
		*surveyed; /* the top of a revision: each app's result is then only what it reads */
	void (*show_progress)(size_t done, size_t all); /* or NULL */
	size_t done;
	struct results results;
};

bool audit_run(struct audit *audit, struct failure *failure);

#endif
