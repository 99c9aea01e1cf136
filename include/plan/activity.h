/*
 * What a task does: its own commands, those of the scripts that it mounts, and what its roles let
 * it write. It is worked out once for each task, in the plan's arena, and only so many scripts and
 * names count, so that its size is bounded by the task's own text.
 */
#ifndef HOOK2WAVE_PLAN_ACTIVITY_H
#define HOOK2WAVE_PLAN_ACTIVITY_H

#include "plan/plan.h"

struct activity {
	struct commands commands;
	struct rights rights;
	host_list hosts;
	struct token_set crd_groups; /* of the CRDs in what it mounts */
};

/* Gives each task with a pod its `activity`. */
void activities_read(struct plan *plan);

/* Whether the roles of a workload's ServiceAccount let it update a webhook configuration. The index
 * lasts for the pass. */
const struct table *activity_webhook_writers(struct plan *plan);
bool activity_writes_webhooks(const struct table *writers, const struct step *workload,
			      const struct step *webhooks);

/* Whether the step shows any of the signs. */
bool activity_shows(const struct step *step, unsigned signs);

#endif
