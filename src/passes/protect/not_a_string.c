/* Helm makes a string of any annotation. Argo CD fails the whole render on a number. */
#include "passes/passes.h"

void not_a_string(struct plan *plan, const struct step *step)
{
	bool is_first = true;

	VEC_EACH(annotation, &step->resource->annotations) {
		struct fault fault = { FINDING_NOT_A_STRING, step,
				       .at = annotation_position(step->resource, annotation) };

		if (!annotation->is_unquoted_number)
			continue;
		/* One finding stands for all of them. */
		if (is_first) {
			fault.text = plan_say(
				plan, "annotation %s is not a string, so Argo CD fails the render",
				annotation->key);
			fault.corrected = plan_say(
				plan,
				"annotation %s is not a string, so it is read as Helm reads it",
				annotation->key);
		}
		is_first = false;
		PLAN_EDIT(plan, fault,
			  { EDIT_TEXT, ANNOTATIONS, annotation->key, annotation->value });
	}
}
