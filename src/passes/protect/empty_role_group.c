/* The API server fills in a roleRef's group, and Argo CD makes a binding anew if its roleRef
 * differs. */
#include "passes/passes.h"

void empty_role_group(struct plan *plan, const struct step *step)
{
	struct fault fault = {
		FINDING_EMPTY_ROLE_GROUP, step, .harm = HARM_POSSIBLE,
		.text = "its roleRef has no apiGroup, so each sync deletes it and creates it again",
		.corrected = "its roleRef gets the apiGroup that the API server would fill in"
	};

	if (step->resource->drift && step->resource->drift->lacks_role_group &&
	    step_is_tracked(step))
		PLAN_EDIT(plan, fault,
			  { EDIT_TEXT, "roleRef", "apiGroup", step->resource->kind.group });
}
