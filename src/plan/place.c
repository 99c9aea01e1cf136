#include "plan/place.h"

#include "plan/classify.h"
#include "plan/correct.h"
#include "plan/names.h"
#include "plan/writable.h"

static enum hook_group group_of(const struct step *step)
{
	unsigned events = step->hook.events;

	if (step->hook.role == ROLE_ARGO_HOOK && step->place.at.phase == PHASE_PRE)
		return PRE_HOOKS;
	if (step->hook.role == ROLE_ARGO_HOOK && step->place.at.phase == PHASE_POST)
		return POST_HOOKS;
	if (!step_was_helm_hook(step))
		return MAIN_GROUP;
	if (events & PRE_INSTALL)
		return PRE_HOOKS;
	if (events & PRE_UPGRADE)
		return events & POST_INSTALL ? MAIN_GROUP : PRE_HOOKS;
	return POST_HOOKS;
}

void place_in_group(const struct plan *plan, const struct step *step, enum output_mode mode)
{
	struct placement *place = &writable(step)->place;

	if (place->mode == OUTPUT_AS_IS) {
		place->group = group_of(step);
		place->at = SYNC_WAVE(plan_own_wave(plan, step));
		/* No wave is both after an install and before an upgrade, so use 0. */
		if (place->group == MAIN_GROUP && step_was_helm_hook(step))
			place->at.wave = 0;
	}
	place->mode = mode;
	place->is_hook = mode == OUTPUT_SYNC_HOOK;
	place->is_fixed = false;
	place->writes_wave = true;
}

bool place_runs_on_change(const struct step *step)
{
	return rules_choice(step->rules, RULE_RUN) == RUN_ON_CHANGE &&
	       step->resource->row->runs == RUNS_TEMPLATE && step->hook.role != ROLE_IDLE;
}

void place_name_by_digest(struct plan *plan, const struct step *step)
{
	names_give(plan, step,
		   names_with_digest(plan, step->resource->name, step->resource->digest));
}

static void apply_hooks_mode(const struct plan *plan, const struct step *step, enum hooks_mode mode)
{
	bool has_hook =
		step->hook.role != ROLE_ORDINARY || resource_value(step->resource, HELM_HOOK);

	if (mode == HOOKS_DROP) {
		writable(step)->place.mode = OUTPUT_DROPPED;
	} else if (mode == HOOKS_KEEP) {
		classify_place_as_is(step);
		if (step_was_helm_hook(step))
			writable(step)->place.by = step->rules->last[RULE_HOOKS];
	} else if (has_hook && mode != HOOKS_AUTO) {
		place_in_group(plan, step, OUTPUT_ORDINARY);
	}
	/* A leftover weight, which Argo CD takes for a wave, is stripped with the rest. */
	if (mode == HOOKS_STRIP && (has_hook || !resource_value(step->resource, ARGO_WAVE))) {
		writable(step)->place.mode = OUTPUT_ORDINARY;
		writable(step)->place.at.wave = 0;
		writable(step)->place.writes_wave = false;
	}
}

static void follow_wave_rules(const struct step *step)
{
	const struct rule *by_key = step->rules->last[RULE_WAVE];
	const char *written = NULL;
	const struct rule *by_annotation = rules_annotation(step->rules, ARGO_WAVE, &written);
	struct placement *place = &writable(step)->place;
	int64_t wave = 0;

	if (by_annotation) {
		place->by = by_annotation;
		place->writes_wave = str_to_int(str_of(written), &wave);
	} else if (by_key) {
		place->by = by_key;
		place->writes_wave = true;
		wave = by_key->says[RULE_WAVE].wave;
	} else {
		return;
	}
	place->at.wave = wave;
	place->is_fixed = true;
}

/* A rule's annotations are written last, so the plan must go by them. */
static void follow_hook_annotations(const struct plan *plan, const struct step *step)
{
	struct placement *place = &writable(step)->place;
	const char *helm = NULL, *argo = place->mode == OUTPUT_SYNC_HOOK ? "Sync" : NULL;

	if (place->mode == OUTPUT_AS_IS || (argo && plan->options.engine->keeps_helm_hooks))
		helm = resource_value(step->resource, HELM_HOOK);
	if (place->mode == OUTPUT_AS_IS)
		argo = resource_value(step->resource, ARGO_HOOK);

	const struct rule *by_helm = rules_annotation(step->rules, HELM_HOOK, &helm);
	const struct rule *by_argo = rules_annotation(step->rules, ARGO_HOOK, &argo);

	if (!by_helm && !by_argo)
		return;
	place->is_hook = argo_is_hook(helm, argo);
	place->at.phase = argo_phase(helm, argo);
	if (place->at.phase != PHASE_SYNC) {
		place->is_fixed = true;
		place->by = by_argo ? by_argo : by_helm;
	}
}

void place_by_rules(struct plan *plan, const struct step *step)
{
	enum hooks_mode mode = rules_hooks(step->rules);
	const char *written = NULL;

	/* Converting a hook that a rule then writes back would never settle. */
	if (rules_annotation(step->rules, HELM_HOOK, &written) && written && mode != HOOKS_DROP)
		mode = HOOKS_KEEP;
	if (place_runs_on_change(step) && step->hook.role != ROLE_ORDINARY && mode == HOOKS_AUTO)
		mode = HOOKS_CONVERT;
	apply_hooks_mode(plan, step, mode);
	if (step_is_dropped(step))
		return;

	bool is_unhooked = step->place.mode == OUTPUT_ORDINARY && step->hook.role != ROLE_ORDINARY;

	if (is_unhooked && step->resource->has_generated_name && !place_runs_on_change(step))
		place_name_by_digest(plan, step);
	follow_wave_rules(step);
	follow_hook_annotations(plan, step);
	/* So that one rule takes a PreSync Job into the waves. */
	if (step->resource->is_task && step->place.by && step->hook.role == ROLE_ARGO_HOOK)
		writable(step)->place.pulls_dependencies = true;
}
