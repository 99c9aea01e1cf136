/* What a sync prunes, when, and what can go wrong with that. */
#include "diff/versions.h"

static step_list find_gone(const struct version *old, const struct version *new)
{
	step_list gone = { 0 };

	EACH_IN(step, &old->plan->steps)
		if (step_is_tracked(step) && !version_find(new, step) &&
		    version_find(old, step) == step)
			VEC_PUSH(&gone, step);
	steps_sort(&gone, step_compare);
	return gone;
}

/* Argo CD prunes in the reverse order of the waves of all that has gone. */
static void add_pruned(const struct version *old, const struct version *new, sync_changes *changes)
{
	step_list gone = find_gone(old, new);
	long long last = plan_last_wave(new->plan, step_is_applied);
	long long *waves = mem_alloc(gone.len, sizeof(*waves));
	size_t count = 0;

	for (size_t i = 0; i < gone.len; i++) {
		count += !i || step_precedes(gone.items[i - 1], gone.items[i]);
		waves[count - 1] = gone.items[i]->place.at.wave;
		last = last > waves[count - 1] ? last : waves[count - 1];
	}
	for (size_t i = 0; i < gone.len; i++) {
		const struct step *step = gone.items[i];
		bool is_last = effective_sync_option(step, plan_app(new->plan), "PruneLast=true") ||
			       new->plan->options.config->prune_last == PRUNE_LAST_APPLICATION;

		count -= i && step_precedes(gone.items[i - 1], step);

		struct sync_change change = {
			ACTION_PRUNE, step, .at = SYNC_WAVE(is_last ? last + 1 : waves[count - 1])
		};

		if (effective_sync_option(step, plan_app(new->plan), "Prune=false"))
			change.action = ACTION_LEAVE;
		if (!resource_value(step->resource, OWN_ROLE))
			VEC_PUSH(changes, change);
	}
	free(gone.items);
	free(waves);
}

/* What a prune can go wrong against. Each may be NULL. */
struct surroundings {
	const struct step *last_early_job; /* which Argo CD alone runs before it prunes */
	const struct step *unhealthy; /* it may never be healthy, and nothing else waits for it */
};

static struct surroundings surroundings_of(const struct plan *plan, const sync_changes *changes)
{
	long long last = plan_last_wave(plan, step_is_applied);
	bool is_awaited = plan_unawaited_wave(plan, step_is_applied) != last;
	struct surroundings around = { 0 };

	VEC_EACH(change, changes)
		if (change->action == ACTION_RUN && change->at.phase == PHASE_SYNC &&
		    change->at.wave < 0)
			around.last_early_job = later_step(around.last_early_job, change->step);
	EACH_IN(step, &plan->steps) {
		enum health health = step->resource->health;

		is_awaited |= step_is_applied(step) && step->place.at.phase == PHASE_POST;
		if (step_is_tracked(step) && step->place.at.wave == last &&
		    (health == HEALTH_ADDRESS || health == HEALTH_NEVER))
			around.unhealthy = step;
	}
	if (is_awaited)
		around.unhealthy = NULL;
	return around;
}

static const char *danger_of_pruning(const struct sync_change *change, struct surroundings around,
				     const struct version *new)
{
	const struct step *step = change->step, *job = around.last_early_job;
	struct arena *arena = &new->plan->arena;

	if (step->resource->row->loss)
		return step->resource->row->loss;
	if (!new->applied.len)
		return "the new side is empty, so the whole app is pruned";
	if (step->resource->has_secret_data)
		return "deleting it loses its data";
	if (job && change->at.wave <= job->place.at.wave)
		return arena_printf(arena,
				    "it is pruned before %s/%s has run, and even if that fails",
				    STEP_ARG(job));
	if (around.unhealthy && change->at.wave > around.unhealthy->place.at.wave)
		return arena_printf(
			arena, "it is pruned last, so the sync hangs if %s/%s does not get healthy",
			STEP_ARG(around.unhealthy));
	return NULL;
}

void diff_add_pruned(const struct version *old, const struct version *new, sync_changes *changes)
{
	add_pruned(old, new, changes);

	struct surroundings around = surroundings_of(new->plan, changes);

	VEC_EACH(change, changes) {
		if (change->action == ACTION_PRUNE)
			change->danger = danger_of_pruning(change, around, new);
		if (change->action == ACTION_LEAVE)
			change->danger =
				"it has Prune=false, so it stays until you delete it by hand, and "
				"until then it shifts the waves in which others are pruned";
	}
}
