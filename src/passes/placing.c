/* What becomes of a hook before any correction. */
#include "passes/passes.h"
#include "plan/place.h"

void narrow_to_operation(struct plan *plan, struct step *step)
{
	uint16_t other = plan->options.operation == OPERATION_INSTALL ? ON_UPGRADE : ON_INSTALL;
	bool takes_part = step->hook.events & HELM_SYNC_EVENTS & ~other;

	if ((plan->options.operation != OPERATION_INSTALL &&
	     plan->options.operation != OPERATION_UPGRADE) ||
	    !step_was_helm_hook(step))
		return;
	/* What lasts always stays, or the sync would prune it. */
	if (!takes_part && (step->hook.role == ROLE_LASTING || place_runs_on_change(step) ||
			    rules_hooks(step->rules) != HOOKS_AUTO))
		return;
	step->hook.events &= (uint16_t)~other;
	if (takes_part)
		return;
	step->place.mode = step->hook.events & DELETE_EVENTS ? OUTPUT_SYNC_HOOK : OUTPUT_DROPPED;
	step->place.at.phase = PHASE_NEVER;
}

void convert_hook(struct plan *plan, struct step *step)
{
	if (step_was_helm_hook(step) && step->place.mode == OUTPUT_AS_IS)
		place_in_group(plan, step,
			       step->hook.role == ROLE_LASTING ? OUTPUT_ORDINARY
							       : OUTPUT_SYNC_HOOK);
}

/* For an engine that still runs Helm's hooks itself. */
void mirror_hook(struct plan *plan, struct step *step)
{
	if (step_was_helm_hook(step))
		place_in_group(plan, step, OUTPUT_SYNC_HOOK);
}

/* For an engine that has no hooks. */
void unhook(struct plan *plan, struct step *step)
{
	if (step_was_helm_hook(step) && step->place.mode != OUTPUT_AS_IS)
		step->place.mode = OUTPUT_DROPPED;
	else if (step->hook.role != ROLE_ORDINARY && step->hook.role != ROLE_IDLE)
		place_in_group(plan, step, OUTPUT_ORDINARY);
}

void make_applicable(struct plan *plan, struct step *step)
{
	/* Without hooks it would be deployed, and an uninstall Job would run at once. */
	if (step->hook.role == ROLE_IDLE && step->place.mode == OUTPUT_AS_IS) {
		step->place.mode = OUTPUT_DROPPED;
		return;
	}
	if (step->place.at.phase != PHASE_SYNC)
		step->place.at = SYNC_WAVE(0);
	step->place.is_hook = false;
	if (step->hook.role != ROLE_ORDINARY && step->resource->ttl != NO_TTL)
		plan_add_edit(plan, step, REMOVE_TTL);
	if (step->resource->has_generated_name)
		place_name_by_digest(plan, step);
}
