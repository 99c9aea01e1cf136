/* Argo CD sees a difference for good where the API server does not store what it was given. */
#include "passes/passes.h"

void dropped_field(struct plan *plan, const struct step *step)
{
	const struct drift *drift = step->resource->drift;

	if (!drift || !drift->dropped.len || !step_is_tracked(step))
		return;

	VEC(struct edit) *edits = plan_vector(plan);
	struct buf pointers = { 0 }, names = { 0 };

	VEC_EACH(field, &drift->dropped) {
		/* A rule may fill what was empty. */
		if (same_text(field->key, "labels") && step->rules->last[RULE_LABELS])
			continue;
		VEC_PUSH(edits, (struct edit){ EDIT_TEXT, field->path, field->key, NULL });
		buf_join_printf(&names, ", ", "%s.%s", field->path, field->key);
		buf_join(&pointers, "\n", str_of(field->pointer));
	}

	const char *named = arena_take(&plan->arena, &names);
	struct fault fault = { FINDING_DROPPED_FIELD, step,
			       .remedy = {
				       BY_IGNORING_FIELDS(arena_take(&plan->arena, &pointers)) } };

	fault.corrected = plan_say(plan, "it loses %s, which the API server does not store", named);
	if (!setup_diffs_on_server(plan_setup(plan), plan->options.config))
		fault.text = plan_say(
			plan, "it stays OutOfSync, because the API server does not store %s",
			named);
	if (!step->resource->row->dropped_if_zero) {
		/* Without a null label, the stored object would be another. */
		fault.remedy.help =
			"give the label a value in the chart's values, or add to the Application";
		if (fault.text)
			fault.text = plan_say(
				plan,
				"it stays OutOfSync, because the API server stores no null in %s",
				named);
		plan_report(plan, fault);
	} else if (edits->len) {
		plan_edit_all(plan, fault, edits->items, edits->len);
	}
}
