/* PreSync comes before every wave, so what a PreSync task needs must stay in PreSync too. */
#include "plan/graph.h"
#include "passes/passes.h"
#include "plan/step.h"
#include "plan/treat.h"

static bool is_pre_sync_pod(const struct step *step)
{
	return step_is_applied(step) && step->moment.phase == PHASE_PRE && step->resource->pod &&
	       !step_ignores(step, FINDING_PINNED_NEED);
}

static bool can_pin(const struct step *need)
{
	return step_is_applied(need) && step_was_helm_hook(need) && need->form != OUTPUT_AS_IS &&
	       !need->placed_by && rules_hooks(need->rules) == HOOKS_AUTO &&
	       argo_phase(resource_value(need->resource, HELM_HOOK), NULL) == PHASE_PRE &&
	       !step_ignores(need, FINDING_PINNED_NEED);
}

void correct_pinned_need(struct plan *plan)
{
	step_list users = steps_in_order(plan, is_pre_sync_pod);
	struct walk walk;

	walk_init(&walk, plan);
	VEC_EACH(user, &users) {
		walk_from(&walk, *user, 0);
		for (struct step *need; (need = walk_next(&walk));) {
			if (!can_pin(need))
				continue;
			treat_leave_as_is(need);
			plan_report(
				plan,
				(struct finding){
					FINDING_PINNED_NEED, SEVERITY_WARNING, true, need, *user,
					.text = "it stays a Helm hook, deleted and created again "
						"on every sync, "
						"because {other} runs in PreSync and needs it" });
		}
	}
	walk_free(&walk);
	free(users.items);
}
