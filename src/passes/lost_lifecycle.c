/* What is lost where there are no hooks: some never run, and helpers are never deleted. */
#include "passes/passes.h"

enum { MOST_LISTED = 20 };

static bool is_dropped_hook(const struct step *step)
{
	return step->hook.role == ROLE_IDLE && step_is_dropped(step) &&
	       rules_hooks(step->rules) != HOOKS_DROP;
}

static bool is_permanent_helper(const struct step *step)
{
	return step->hook.role == ROLE_HELPER && step_is_applied(step) &&
	       rules_hooks(step->rules) == HOOKS_AUTO;
}

static bool grants_cluster_wide(const struct step *step)
{
	return is_permanent_helper(step) && step_is(step, KIND_CLUSTER_ROLE_BINDING);
}

static bool is_other_helper(const struct step *step)
{
	return is_permanent_helper(step) && !grants_cluster_wide(step);
}

static void report_together(struct plan *plan, enum finding_id id, step_filter wanted,
			    const char *text)
{
	step_list steps = plan_steps(plan, wanted);
	struct fault fault = { id, .text = text };
	struct buf list = { 0 };
	size_t count = 0;

	VEC_EACH(step, &steps) {
		if (step_silences(*step, id) || count++ >= MOST_LISTED)
			continue;
		if (!list.len)
			fault.at = (*step)->resource->at;
		buf_printf(&list, "%s%s/%s", list.len ? ", " : "", (*step)->resource->kind.name,
			   (*step)->resource->name);
	}
	if (count > MOST_LISTED)
		buf_printf(&list, " and %zu more", count - MOST_LISTED);
	fault.detail = arena_take(&plan->arena, &list);
	if (count)
		plan_report(plan, fault);
	free(steps.items);
}

void check_lost_lifecycle(struct plan *plan)
{
	report_together(
		plan, FINDING_DROPPED_HOOKS, is_dropped_hook,
		"Pulumi has no delete, rollback or test hooks, so these are dropped: {detail}");
	report_together(plan, FINDING_PERMANENT_HELPER, grants_cluster_wide,
			"these give cluster-wide rights for good, which Helm took back after the "
			"hooks: {detail}");
	report_together(
		plan, FINDING_PERMANENT_HELPER, is_other_helper,
		"these now stay for good, whereas Helm deleted them after the hooks: {detail}");
}
