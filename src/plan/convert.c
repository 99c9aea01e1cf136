#include "plan/convert.h"

#include "plan/classify.h"
#include "plan/correct.h"
#include "plan/place.h"
#include "plan/writable.h"

/* A sync would prune it if the output left it out. */
static bool has_to_stay(const struct step *step)
{
	return step->hook.role == ROLE_LASTING || place_runs_on_change(step) ||
	       rules_hooks(step->rules) != HOOKS_AUTO;
}

void convert_for_operation(struct plan *plan, const struct step *step)
{
	uint16_t other = plan->options.operation == OPERATION_INSTALL ? ON_UPGRADE : ON_INSTALL;
	bool takes_part = step->hook.events & HELM_SYNC_EVENTS & ~other;
	struct placement *place = &writable(step)->place;

	if (plan_runs_every_task(plan) || !step_was_helm_hook(step))
		return;
	if (!takes_part && has_to_stay(step))
		return;
	writable(step)->hook.events &= (uint16_t)~other;
	if (takes_part)
		return;
	place->mode = step->hook.events & DELETE_EVENTS ? OUTPUT_SYNC_HOOK : OUTPUT_DROPPED;
	place->at.phase = PHASE_NEVER;
}

void convert_hook(struct plan *plan, const struct step *step)
{
	if (!step_was_helm_hook(step) || step->place.mode != OUTPUT_AS_IS)
		return;
	place_in_group(plan, step,
		       step->hook.role == ROLE_LASTING ? OUTPUT_ORDINARY : OUTPUT_SYNC_HOOK);
}

void convert_beside_helm(struct plan *plan, const struct step *step)
{
	if (step_was_helm_hook(step))
		place_in_group(plan, step, OUTPUT_SYNC_HOOK);
}

/* It keeps the wave that it has been given. */
void convert_mirrored_hook(struct plan *plan, const struct step *step)
{
	struct placement *place = &writable(step)->place;

	if (!classify_is_mirrored(step))
		return;
	writable(step)->hook.role = ROLE_LASTING;
	place->pulls_dependencies = true;
	if (plan_is_as_is(plan))
		return;
	*place = (struct placement){ place->at, .mode = OUTPUT_ORDINARY, .pulls_dependencies = true,
				     .writes_wave = true };
	if (place->at.wave < 0) {
		writable(step)->hook.weight += plan->offset;
		place->group = PRE_HOOKS;
	}
}

void convert_to_ordinary(struct plan *plan, const struct step *step)
{
	if (step_was_helm_hook(step) && step->place.mode != OUTPUT_AS_IS)
		writable(step)->place.mode = OUTPUT_DROPPED;
	else if (step->hook.role != ROLE_ORDINARY && step->hook.role != ROLE_IDLE)
		place_in_group(plan, step, OUTPUT_ORDINARY);
}

void convert_kept_hook(struct plan *plan, const struct step *step)
{
	struct placement *place = &writable(step)->place;

	/* Without hooks it would be deployed, and an uninstall Job would run at once. */
	if (step->hook.role == ROLE_IDLE && place->mode == OUTPUT_AS_IS) {
		place->mode = OUTPUT_DROPPED;
		return;
	}
	if (place->at.phase != PHASE_SYNC)
		place->at = SYNC_WAVE(0);
	place->is_hook = false;
	if (step->hook.role != ROLE_ORDINARY && step->resource->ttl != NO_TTL)
		plan_add_edit(plan, step, REMOVE_TTL);
	if (step->resource->has_generated_name)
		place_name_by_digest(plan, step);
}
