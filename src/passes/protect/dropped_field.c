/* Argo CD sees a difference for good where the API server does not store what it was given. */
#include "k8s/field_path.h"
#include "passes/passes.h"

enum { MOST_NAMED = 8 };

/* Pods are restarted by a change to their template, so one that Argo CD tracks anyway keeps its
 * nulls. */
static bool can_be_corrected(const struct step *step, const struct unstored_field *field)
{
	return field->how != NULL_IS_LEFT_OUT || step_is_former_hook(step);
}

static bool is_filled_by_rule(const struct step *step, const struct unstored_field *field)
{
	if (same_text(field->path, "/metadata/labels"))
		return step->rules->last[RULE_LABELS];
	VEC_EACH(edit, &step->edits)
		if (field->how == NULL_IS_LEFT_OUT && same_text(edit->key, field->key))
			return true;
	return false;
}

static void handle(struct plan *plan, const struct step *step, bool corrects)
{
	VEC(struct edit) *edits = plan_vector(plan);
	struct buf paths = { 0 }, names = { 0 };
	bool is_ignorable = true;

	VEC_EACH(field, &step->resource->drift->unstored) {
		if (field->how == NAMELESS_ITEM || can_be_corrected(step, field) != corrects ||
		    is_filled_by_rule(step, field))
			continue;
		VEC_PUSH(edits, (struct edit){ EDIT_TEXT, field->holder, field->key,
					       field->how == NULL_IS_EMPTY ? "" : NULL });
		if (edits->len <= MOST_NAMED) {
			buf_puts(&names, names.len ? ", " : "");
			field_path_to_dotted(&names, str_of(field->path));
		}
		buf_join(&paths, "\n", str_of(field->path));
		/* A setting that is null today must not be frozen. */
		is_ignorable &= field->is_ignorable && field->how != NULL_IS_EMPTY;
	}
	if (!edits->len)
		return;
	buf_end_list(&names, edits->len, MOST_NAMED);

	const char *named = arena_take(&plan->arena, &names);
	struct fault fault = { FINDING_DROPPED_FIELD, step,
			       .remedy = { BY_IGNORING_FIELDS(arena_take(&plan->arena, &paths)) } };

	if (!corrects)
		fault.remedy.help =
			"give it a value in the chart's values, or add to the Application";
	if (!is_ignorable)
		fault.remedy = (struct remedy){
			BY_HELP_ALONE,
			.help = corrects ? "give it a value or leave it out in the chart, or pass "
					   "the render through hook2wave, which corrects it"
					 : "give it a value in the chart's values"
		};
	fault.corrected = plan_say(plan, "it is written as the API server stores it, in %s", named);
	if (!app_settings_diffs_on_server(plan_app(plan), plan->options.config))
		fault.text = plan_say(plan,
				      "it stays OutOfSync, because the API server does not store "
				      "the %s in %s",
				      corrects ? "empty value" : "null", named);
	if (corrects)
		plan_edit_all(plan, fault, edits->items, edits->len);
	else
		plan_report(plan, fault);
}

void dropped_field(struct plan *plan, const struct step *step)
{
	if (!step->resource->drift || !step->resource->drift->unstored.len ||
	    !step_is_tracked(step))
		return;
	handle(plan, step, true);
	handle(plan, step, false);
}
