/* Helm makes a string of any annotation. Argo CD fails the whole render on a number. */
#include "passes/passes.h"

void quote_annotations(struct plan *plan, struct step *step)
{
	struct fault fault = {
		FINDING_NOT_A_STRING, step,
		.text = "annotation {detail} is not a string, so Argo CD fails the render",
		.corrected = "annotation {detail} is not a string, so it is read as Helm reads it"
	};

	/* One finding stands for all of them. */
	VEC_EACH(annotation, &step->resource->annotations) {
		struct edit quote = { EDIT_TEXT, ANNOTATIONS, annotation->key, annotation->value };

		if (!annotation->is_unquoted_number)
			continue;
		fault.at = annotation_position(step->resource, annotation);
		fault.detail = annotation->key;
		PLAN_EDIT(plan, fault, quote);
		fault.text = fault.corrected = NULL;
	}
}
