#include "plan/correct.h"

#include "plan/classify.h"
#include "plan/record.h"
#include "plan/writable.h"

static bool is_disabled(const struct fault *fault)
{
	return step_disables(fault->step, fault->id) || step_disables(fault->other, fault->id);
}

bool plan_can_move(const struct plan *plan, const struct step *step)
{
	return !plan_is_as_is(plan) && !plan->is_final && !step->place.is_fixed;
}

bool plan_move(struct plan *plan, struct fault fault, struct sync_position to)
{
	bool moves =
		!is_disabled(&fault) && plan_can_move(plan, fault.step) && to.phase == PHASE_SYNC;

	if (moves) {
		plan->has_moved = true;
		writable(fault.step)->place.at = to;
		writable(fault.step)->place.writes_wave = true;
	}
	return plan_record(plan, fault, moves);
}

bool plan_move_with_needs(struct plan *plan, struct fault fault, struct sync_position to)
{
	bool moves = plan_move(plan, fault, to);

	writable(fault.step)->place.pulls_dependencies |= moves;
	return moves;
}

void plan_join_pre_hooks(struct plan *plan, const struct step *step)
{
	writable(step)->place.group = PRE_HOOKS;
	writable(step)->place.at.wave = plan_own_wave(plan, step);
}

bool plan_add_edit(struct plan *plan, const struct step *step, struct edit edit)
{
	bool is_metadata = str_starts(str_of(edit.path), "metadata");

	if (plan->options.engine->reach < (is_metadata ? REACH_METADATA : REACH_EVERYTHING))
		return false;
	VEC_PUSH(&writable(step)->edits, edit);
	/* Rules are written last, and may take an option away again. */
	return edit.type != EDIT_OPTION || step_has_option(step, edit.key, edit.value);
}

bool plan_set_text(struct plan *plan, const struct step *step, const char *path, const char *key,
		   const char *value)
{
	enum { RECENT_EDITS = 16 };

	for (size_t back = 1; back <= step->edits.len && back <= RECENT_EDITS; back++) {
		struct edit *edit = &step->edits.items[step->edits.len - back];

		if (edit->type == EDIT_TEXT && same_text(edit->key, key) &&
		    same_text(edit->path, path)) {
			edit->value = value;
			return true;
		}
	}
	return plan_add_edit(plan, step, (struct edit){ EDIT_TEXT, path, key, value });
}

bool plan_edit_all(struct plan *plan, struct fault fault, const struct edit *edits, size_t count)
{
	size_t before = fault.step->edits.len;
	bool ok = !is_disabled(&fault);

	for (size_t i = 0; ok && i < count; i++)
		ok = plan_add_edit(plan, fault.step, edits[i]);
	if (!ok)
		writable(fault.step)->edits.len = before;
	return plan_record(plan, fault, ok);
}

bool plan_leave_as_is(struct plan *plan, struct fault fault)
{
	if (!is_disabled(&fault))
		classify_place_as_is(fault.step);
	return plan_record(plan, fault, !is_disabled(&fault));
}

bool plan_make_hook(struct plan *plan, struct fault fault)
{
	bool ok = !is_disabled(&fault) && !plan_is_as_is(plan) &&
		  rules_hooks(fault.step->rules) == HOOKS_AUTO;

	if (ok) {
		writable(fault.step)->place.mode = OUTPUT_SYNC_HOOK;
		writable(fault.step)->place.is_hook = true;
	}
	return plan_record(plan, fault, ok);
}

const struct step *plan_split(struct plan *plan, struct fault fault, unsigned events)
{
	const struct step *original = fault.step;

	/* A rule that gives it a wave means one hook, and not two. */
	if (is_disabled(&fault) || original->place.mode != OUTPUT_SYNC_HOOK || original->place.by) {
		plan_record(plan, fault, false);
		return NULL;
	}

	struct step *copy = writable(plan_add_copy(plan, original));
	bool is_for_deletion = events & DELETE_EVENTS;

	copy->hook.events &= (uint16_t)events;
	copy->place.group = is_for_deletion ? MAIN_GROUP : POST_HOOKS;
	copy->place.at = SYNC_WAVE(plan_own_wave(plan, copy));
	if (is_for_deletion)
		copy->place.at.phase = PHASE_NEVER;
	writable(original)->hook.events &= (uint16_t)~events;
	fault.step = copy;
	fault.other = original;
	plan_record(plan, fault, true);
	return copy;
}

const struct step *plan_copy_for_deletion(struct plan *plan, struct fault fault)
{
	if (is_disabled(&fault) || plan->options.engine->reach < REACH_EVERYTHING)
		return NULL;

	struct step *copy = writable(plan_add_copy(plan, fault.step));

	copy->hook =
		(struct hook){ .role = ROLE_HELPER, .policies = ON_SUCCESS, .events = POST_DELETE };
	copy->place = (struct placement){
		{ PHASE_NEVER, 0 }, .mode = OUTPUT_SYNC_HOOK, .is_hook = true, .is_fixed = true
	};
	fault.step = copy;
	plan_record(plan, fault, true);
	return copy;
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

void plan_merge(struct plan *plan, struct fault fault, const struct step *kept)
{
	writable(kept)->place.pulls_dependencies |= fault.step->place.pulls_dependencies;
	writable(kept)->hook.events |= fault.step->hook.events & DELETE_EVENTS;
	writable(fault.step)->place.mode = OUTPUT_DROPPED;
	fault.other = kept;
	plan_record(plan, fault, true);
}

void plan_keep_order(struct plan *plan)
{
	plan->is_ordered = true;
}

bool plan_follows_offset(const struct step *step)
{
	return step->place.group != MAIN_GROUP && step->place.writes_wave && !step->place.is_fixed;
}

void plan_set_offset(struct plan *plan, struct fault fault, long long offset)
{
	plan->offset = offset;
	EACH_IN(step, &plan->steps)
		if (plan_follows_offset(step))
			writable(step)->place.at.wave = plan_own_wave(plan, step);
	plan_record(plan, fault, true);
}

void plan_note_written_by_job(const struct step *step)
{
	writable(step)->is_written_by_job = true;
}

void plan_note_refills_hook(const struct step *job)
{
	writable(job)->refills_hook = true;
}
