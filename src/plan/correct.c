#include "plan/correct.h"

#include "plan/classify.h"

static enum severity severity_of(const struct engine *engine, const struct fault *fault,
				 bool is_corrected)
{
	finding_set bit = FINDING_BIT(fault->id);
	bool is_ordinary = fault->step && fault->step->hook.role == ROLE_ORDINARY;

	if (engine->notes & bit || (is_ordinary && engine->notes_if_ordinary & bit))
		return SEVERITY_NOTE;
	if (is_corrected)
		return fault->harm == HARM_REMAINS ? SEVERITY_WARNING : SEVERITY_NOTE;
	if (engine->errors & bit || fault->harm == HARM_CERTAIN ||
	    (fault->harm == HARM_BLOCKS_SYNC && fault->rule))
		return SEVERITY_ERROR;
	return fault->harm == HARM_POSSIBLE ? SEVERITY_NOTE : SEVERITY_WARNING;
}

static void blame_placing_rule(struct fault *fault)
{
	if (!fault->rule && fault->other)
		fault->rule = fault->other->place.by;
	if (!fault->rule)
		fault->rule = fault->step->place.by;
}

static const struct remedy *remedy_of(const struct plan *plan, const struct fault *fault)
{
	static const struct remedy accept = { "detect cannot hold this task here, so check that it "
					      "is safe as it is, and accept this",
					      .type = REMEDY_HIDE };
	const struct remedy *remedy = fault->remedy ? fault->remedy : &finding_remedies[fault->id];

	if (remedy->type == REMEDY_DETECT && (plan->options.engine->instead_of_detect ||
					      plan->options.operation == OPERATION_DETECT ||
					      (fault->step && fault->step->resource->is_task &&
					       !fault->step->resource->runs_one_pod)))
		return &accept;
	return remedy;
}

/* Returns `is_corrected`. */
static bool record(struct plan *plan, struct fault fault, bool is_corrected)
{
	const struct engine *engine = plan->options.engine;
	const char *text = is_corrected ? fault.corrected : fault.text;
	bool is_missed = is_corrected && plan->options.is_rehearsal &&
			 !(engine->notes & FINDING_BIT(fault.id));

	if (!text || plan->options.config->silenced_everywhere & FINDING_BIT(fault.id) ||
	    step_silences(fault.step, fault.id) || step_silences(fault.other, fault.id))
		return is_corrected;
	if (fault.harm == HARM_BLOCKS_SYNC && !is_corrected)
		blame_placing_rule(&fault);
	if (!fault.at.file && fault.step)
		fault.at = fault.step->resource->at;
	enum severity severity =
		is_missed ? SEVERITY_WARNING : severity_of(engine, &fault, is_corrected);

	VEC_PUSH(&plan->findings,
		 (struct finding){ fault.id, severity, is_corrected, fault.is_shared, is_missed,
				   fault.step, fault.other, fault.rule, text, fault.detail,
				   fault.number, remedy_of(plan, &fault), fault.fields, fault.at });
	return is_corrected;
}

void plan_report(struct plan *plan, struct fault fault)
{
	record(plan, fault, false);
}

void plan_report_instead_of_detect(struct plan *plan)
{
	PLAN_REPORT(plan, FINDING_HELD_TASK, .detail = plan->options.engine->instead_of_detect,
		    .text = "the operation detect is for Argo CD, so no task is held: {detail}");
}

static bool is_disabled(const struct fault *fault)
{
	return step_disables(fault->step, fault->id) || step_disables(fault->other, fault->id);
}

bool plan_can_move(const struct plan *plan, const struct step *step)
{
	return !plan_is_as_is(plan) && !step->place.is_fixed;
}

bool plan_move(struct plan *plan, struct fault fault, struct sync_position to)
{
	bool moves =
		!is_disabled(&fault) && plan_can_move(plan, fault.step) && to.phase == PHASE_SYNC;

	if (moves) {
		fault.step->place.at = to;
		fault.step->place.writes_wave = true;
	}
	fault.number = to.wave;
	return record(plan, fault, moves);
}

bool plan_add_edit(struct plan *plan, struct step *step, struct edit edit)
{
	bool is_metadata = str_starts(str_of(edit.path), "metadata");

	if (plan->options.engine->reach < (is_metadata ? REACH_METADATA : REACH_EVERYTHING))
		return false;
	VEC_PUSH(&step->edits, edit);
	/* Rules are written last, and may take an option away again. */
	return edit.type != EDIT_OPTION || step_has_option(step, edit.key, edit.value);
}

bool plan_edit_all(struct plan *plan, struct fault fault, const struct edit *edits, size_t count)
{
	size_t before = fault.step->edits.len;
	bool ok = !is_disabled(&fault);

	for (size_t i = 0; ok && i < count; i++)
		ok = plan_add_edit(plan, fault.step, edits[i]);
	if (!ok)
		fault.step->edits.len = before;
	return record(plan, fault, ok);
}

bool plan_leave_as_is(struct plan *plan, struct fault fault)
{
	if (!is_disabled(&fault))
		classify_place_as_is(fault.step);
	return record(plan, fault, !is_disabled(&fault));
}

bool plan_make_hook(struct plan *plan, struct fault fault)
{
	bool ok = !is_disabled(&fault) && !plan_is_as_is(plan) &&
		  rules_hooks(fault.step->rules) == HOOKS_AUTO;

	if (ok) {
		fault.step->place.mode = OUTPUT_SYNC_HOOK;
		fault.step->place.is_hook = true;
	}
	return record(plan, fault, ok);
}

struct step *plan_split(struct plan *plan, struct fault fault, unsigned events)
{
	struct step *original = fault.step;

	/* A rule that places it speaks of one hook. */
	if (is_disabled(&fault) || original->place.mode != OUTPUT_SYNC_HOOK || original->place.by) {
		record(plan, fault, false);
		return NULL;
	}
	fault.step = plan_add_copy(plan, original);
	fault.other = original;
	fault.step->hook.events &= (uint16_t)events;
	original->hook.events &= (uint16_t)~events;
	record(plan, fault, true);
	return fault.step;
}

bool plan_can_merge(const struct plan *plan, const struct step *step)
{
	if (plan_is_as_is(plan) || rules_hooks(step->rules) == HOOKS_KEEP)
		return false;
	if (step->hook.role == ROLE_ORDINARY || step->place.mode == OUTPUT_ORDINARY)
		return true;
	return !plan->options.engine->keeps_helm_hooks &&
	       (step->place.mode == OUTPUT_SYNC_HOOK || step->hook.role == ROLE_IDLE);
}

void plan_merge(struct plan *plan, struct fault fault, struct step *kept)
{
	kept->place.stands_for_hook |= fault.step->place.stands_for_hook;
	kept->hook.events |= fault.step->hook.events & DELETE_EVENTS;
	fault.step->place.mode = OUTPUT_DROPPED;
	fault.other = kept;
	record(plan, fault, true);
}

bool plan_follows_offset(const struct step *step)
{
	return step->place.group != MAIN_GROUP && step->place.writes_wave && !step->place.is_fixed;
}

void plan_set_offset(struct plan *plan, struct fault fault, int64_t offset)
{
	fault.number = plan->offset = offset;
	VEC_EACH(step, &plan->steps)
		if (plan_follows_offset(*step))
			(*step)->place.at.wave = plan_own_wave(plan, *step);
	record(plan, fault, true);
}
