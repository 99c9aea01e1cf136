/* Argo CD's diff merges some lists by name, and fails on an item that has none. */
#include "k8s/field_path.h"
#include "passes/passes.h"

void nameless_item(struct plan *plan, const struct step *step)
{
	if (!step->resource->drift || !step->resource->drift->unstored.len ||
	    !step_is_tracked(step))
		return;

	VEC(struct edit) *edits = plan_vector(plan);
	struct fault fault = { FINDING_NAMELESS_ITEM, .step = step };
	struct buf first = { 0 };

	VEC_EACH(field, &step->resource->drift->unstored)
		if (field->how == NAMELESS_ITEM)
			VEC_PUSH(edits, (struct edit){ EDIT_REMOVE_ITEM, .path = field->path });
	if (!edits->len)
		return;
	field_path_to_dotted(&first, str_of(edits->items[0].path));

	const char *named = arena_take(&plan->arena, &first);

	fault.text = plan_say(plan, "%s has no name, so Argo CD's diff ends in a ComparisonError",
			      named);
	fault.corrected = plan_say(plan, "it loses %s, which has no name", named);
	plan_edit_all(plan, fault, edits->items, edits->len);
}
