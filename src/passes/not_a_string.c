/* Helm makes a string of any annotation. Argo CD fails the whole render on a number. */
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"

void correct_not_a_string(struct plan *plan, struct step *step)
{
	bool corrects = plan->options.engine->reach != REACH_NOTHING;

	if (step_ignores(step, FINDING_NOT_A_STRING))
		return;
	VEC_EACH(annotation, &step->resource->annotations) {
		if (!annotation->is_unquoted_number)
			continue;
		step->quotes_annotations = corrects;
		plan_report(plan,
			    (struct finding){
				    FINDING_NOT_A_STRING,
				    corrects ? SEVERITY_NOTE : SEVERITY_WARNING, corrects, step,
				    .at = annotation_position(step->resource, annotation),
				    .detail = annotation->key,
				    .text = corrects ? "annotation {detail} is not a string, so it "
						       "is read as Helm reads it"
						     : "annotation {detail} is not a string, so "
						       "Argo CD fails the render" });
		return;
	}
}
