#include "plan/treat.h"

#include "engines/engine.h"
#include "plan/step.h"

#include <ctype.h>
#include <inttypes.h>

/* A Job's name becomes a label's value. */
enum { LONGEST_NAME = 63, DIGEST_DIGITS = 10, LONGEST_QUOTED_WEIGHT = 24 };

static bool read_weight(struct plan *plan, struct step *step, const char *key, bool matters)
{
	const struct annotation *annotation = resource_annotation(step->resource, key);
	int64_t value = 0;

	if (!annotation)
		return false;

	bool is_number = str_to_int(str_of(annotation->value), &value);

	step->weight = value > LARGEST_WEIGHT	 ? LARGEST_WEIGHT
		       : value < -LARGEST_WEIGHT ? -LARGEST_WEIGHT
						 : value;
	if (matters && (!is_number || step->weight != value))
		plan_report(plan,
			    (struct finding){
				    FINDING_BAD_WEIGHT, SEVERITY_WARNING, .step = step,
				    .at = annotation_position(step->resource, annotation),
				    .text = is_number ? "{detail} is too large to keep its order; "
							"using {wave}"
					    : same_text(key, ARGO_WAVE)
						    ? "{detail} is not a whole number, so it "
						      "orders nothing"
						    : "{detail} is not a whole number; using 0",
				    .detail = arena_printf(
					    &plan->arena, "%s \"%.*s\"",
					    same_text(key, ARGO_WAVE) ? "sync wave" : "hook weight",
					    LONGEST_QUOTED_WEIGHT, annotation->value),
				    .wave = step->weight });
	return is_number;
}

static enum role role_of(const struct step *step, const char *helm, const char *argo)
{
	if (hook_is_idle(helm, argo))
		return ROLE_IDLE;
	if (argo && *argo)
		return ROLE_ARGO_HOOK;
	if (!(step->events & HELM_SYNC_EVENTS))
		return ROLE_ORDINARY;
	if (step->resource->is_task)
		return ROLE_TASK;
	/* Without a name of its own, only a hook can be applied. */
	if (step->resource->has_generated_name)
		return ROLE_HELPER;
	/* Helm never deletes a hook CRD. Argo CD would, with all of its objects. */
	return step->policies & ON_SUCCESS && !step_is(step, KIND_CRD) ? ROLE_HELPER : ROLE_LASTING;
}

static void report_unknown_event(struct plan *plan, const struct step *step, const char *key,
				 const char *text)
{
	const struct annotation *annotation = resource_annotation(step->resource, key);

	if (rules_hooks(step->rules) == HOOKS_AUTO)
		plan_report(plan, (struct finding){
					  FINDING_UNKNOWN_EVENT, SEVERITY_WARNING, .step = step,
					  .text = text,
					  .at = annotation_position(step->resource, annotation) });
}

void treat_leave_as_is(struct step *step)
{
	const char *helm = resource_value(step->resource, HELM_HOOK);
	const char *argo = resource_value(step->resource, ARGO_HOOK);

	step->form = OUTPUT_AS_IS;
	step->moment = (struct sync_position){ argo_phase(helm, argo), step->weight };
	step->is_hook = argo_is_hook(helm, argo);
	step->is_fixed = step->is_hook;
	step->writes_wave = false;
	step->side = 0;
}

void treat_classify(struct plan *plan, struct step *step)
{
	const struct resource *resource = step->resource;
	const char *helm = resource_value(resource, HELM_HOOK),
		   *argo = resource_value(resource, ARGO_HOOK);
	unsigned helm_bits = keywords_read(helm_events, helm, true);
	unsigned argo_bits = keywords_read(argo_events, argo && *argo ? argo : NULL, false);

	step->events = (helm_bits | argo_bits) & 0xffff;
	step->policies =
		(keywords_read(helm_policies, resource_value(resource, HELM_DELETE_POLICY), true) |
		 keywords_read(argo_policies, resource_value(resource, ARGO_DELETE_POLICY),
			       false)) &
		7;
	step->role = role_of(step, helm, argo);
	step->stands_for_hook = step_was_helm_hook(step);
	if (!read_weight(plan, step, ARGO_WAVE, step->role != ROLE_IDLE))
		read_weight(plan, step, HELM_HOOK_WEIGHT, helm && step->role != ROLE_IDLE);
	treat_leave_as_is(step);
	if (argo_bits & UNKNOWN_EVENT)
		report_unknown_event(
			plan, step, ARGO_HOOK,
			"Argo CD does not know one of its hook phases, and skips that phase");
	else if (helm_bits & UNKNOWN_EVENT)
		report_unknown_event(plan, step, HELM_HOOK,
				     step->moment.phase == PHASE_NEVER && !step_was_helm_hook(step)
					     ? "Helm does not know one of its hook events, so "
					       "neither Helm nor a sync applies it"
					     : "Helm does not know one of its hook events and "
					       "skips it, but a sync applies it");
}

static bool runs_on_change(const struct step *step)
{
	return step->rules->run && step->rules->run->run == RUN_ON_CHANGE &&
	       same_text(step->resource->kind.name, "Job") &&
	       (step->role == ROLE_TASK || step->role == ROLE_ARGO_HOOK);
}

void treat_operation(struct plan *plan, struct step *step)
{
	unsigned other = plan->options.operation == OPERATION_INSTALL ? ON_UPGRADE : ON_INSTALL;

	if (plan->options.operation == OPERATION_ANY || !step_was_helm_hook(step))
		return;

	bool takes_part = step->events & HELM_SYNC_EVENTS & ~other;

	/* What lasts always stays, or the sync would prune it. */
	if (!takes_part && (step->role == ROLE_LASTING || runs_on_change(step) ||
			    rules_hooks(step->rules) != HOOKS_AUTO))
		return;
	step->events &= ~other & 0xffff;
	if (takes_part)
		return;
	step->form = step->events & DELETE_EVENTS ? OUTPUT_SYNC_HOOK : OUTPUT_DROPPED;
	step->moment.phase = PHASE_NEVER;
}

static int side_of(const struct step *step)
{
	unsigned events = step->events;

	if (step->role == ROLE_ARGO_HOOK)
		return step->moment.phase == PHASE_PRE ? -1 : step->moment.phase == PHASE_POST;
	if (!step_was_helm_hook(step))
		return 0;
	if (events & PRE_INSTALL)
		return -1;
	if (events & PRE_UPGRADE)
		return events & POST_INSTALL ? 0 : -1;
	return 1;
}

void treat_convert(struct plan *plan, struct step *step, enum output_mode form)
{
	if (step->form == OUTPUT_AS_IS) {
		int side = side_of(step);

		step->side = side < 0 ? -1 : side > 0;
		step->moment =
			(struct sync_position){ PHASE_SYNC, step->weight + side * plan->offset };
		/* After an install and before an upgrade: only beside the workloads is it both. */
		if (!side && step_was_helm_hook(step))
			step->moment.wave = 0;
	}
	step->form = form;
	step->is_hook = form == OUTPUT_SYNC_HOOK;
	step->is_fixed = false;
	step->writes_wave = true;
}

enum output_mode treat_default_form(const struct step *step)
{
	return step->role == ROLE_LASTING ? OUTPUT_ORDINARY : OUTPUT_SYNC_HOOK;
}

void treat_name_by_digest(struct plan *plan, struct step *step)
{
	struct str base = str_of(step->resource->name);
	/* The whole name is hashed too, since two may be cut to the same. */
	uint64_t digest = str_hash(base, step->resource->digest) >> (64 - 4 * DIGEST_DIGITS);

	if (base.len > LONGEST_NAME - 1 - DIGEST_DIGITS)
		base.len = LONGEST_NAME - 1 - DIGEST_DIGITS;
	while (base.len && !isalnum((unsigned char)str_at(base, base.len - 1)))
		base.len--;
	step->new_name = arena_printf(&plan->arena, "%.*s%s%0*" PRIx64, STR_ARG(base),
				      base.len ? "-" : "", DIGEST_DIGITS, digest);
}

static void apply_hooks_mode(struct plan *plan, struct step *step, enum hooks_mode mode)
{
	bool has_hook = step->role != ROLE_ORDINARY || resource_value(step->resource, HELM_HOOK);

	if (mode == HOOKS_DROP) {
		step->form = OUTPUT_DROPPED;
	} else if (mode == HOOKS_KEEP) {
		treat_leave_as_is(step);
		if (step_was_helm_hook(step))
			step->placed_by = step->rules->hooks;
	} else if (has_hook && mode != HOOKS_AUTO) {
		treat_convert(plan, step, OUTPUT_ORDINARY);
	}
	if (mode != HOOKS_STRIP)
		return;
	if (has_hook) {
		step->moment.wave = 0;
		step->writes_wave = false;
	} else if (!resource_value(step->resource, ARGO_WAVE)) {
		/* A leftover weight, which Argo CD takes for a wave, goes with the rest. */
		step->form = OUTPUT_ORDINARY;
		step->moment.wave = 0;
	}
}

static void fix_wave(struct step *step, const struct rule *rule, int64_t wave, bool is_written)
{
	step->moment.wave = wave;
	step->writes_wave = is_written;
	step->is_fixed = true;
	step->placed_by = rule;
}

/* A rule's annotations are written last, so the plan must go by them. */
static void follow_hook_annotations(struct plan *plan, struct step *step)
{
	bool untouched = step->form == OUTPUT_AS_IS, is_hook = step->form == OUTPUT_SYNC_HOOK;
	const char *helm = untouched || (is_hook && plan->options.engine->keeps_helm_hooks)
				   ? resource_value(step->resource, HELM_HOOK)
				   : NULL;
	const char *argo = untouched ? resource_value(step->resource, ARGO_HOOK)
			   : is_hook ? "Sync"
				     : NULL;
	const struct rule *by_helm = rules_annotation(step->rules, HELM_HOOK, &helm);
	const struct rule *by_argo = rules_annotation(step->rules, ARGO_HOOK, &argo);

	if (!by_helm && !by_argo)
		return;
	step->is_hook = argo_is_hook(helm, argo);
	step->moment.phase = argo_phase(helm, argo);
	if (step->moment.phase != PHASE_SYNC) {
		step->is_fixed = true;
		step->placed_by = by_argo ? by_argo : by_helm;
	}
}

void treat_rules(struct plan *plan, struct step *step)
{
	const struct matched_rules *rules = step->rules;
	enum hooks_mode mode = rules_hooks(rules);
	const char *written = NULL;
	int64_t wave = 0;

	if (step->form == OUTPUT_DROPPED)
		return;
	/* Converting a hook that a rule then writes back would never settle. */
	if (rules_annotation(rules, HELM_HOOK, &written) && written && mode != HOOKS_DROP)
		mode = HOOKS_KEEP;
	if (runs_on_change(step) && mode == HOOKS_AUTO)
		mode = HOOKS_CONVERT;
	apply_hooks_mode(plan, step, mode);
	if (step->form == OUTPUT_DROPPED)
		return;
	if (step->form == OUTPUT_ORDINARY && step->role != ROLE_ORDINARY) {
		step->drops_ttl =
			runs_on_change(step) && plan->options.engine->reach == REACH_EVERYTHING;
		if (runs_on_change(step) || step->resource->has_generated_name)
			treat_name_by_digest(plan, step);
	}
	if (rules->wave)
		fix_wave(step, rules->wave, rules->wave->wave, true);

	const struct rule *by_annotation = rules_annotation(rules, ARGO_WAVE, &written);

	if (by_annotation) {
		bool is_written = str_to_int(str_of(written), &wave);

		fix_wave(step, by_annotation, wave, is_written);
	}
	follow_hook_annotations(plan, step);
}
