/* Argo CD gained its two delete phases late, and runs each without an order. */
#include "passes/passes.h"

void delete_hook(struct plan *plan, const struct step *step)
{
	unsigned events = step->hook.events;
	const char *version = "2.10";

	if (!step->place.is_hook || !step->resource->is_task ||
	    !(events & (DELETE_EVENTS | ARGO_PRE_DELETE | ARGO_POST_DELETE)))
		return;
	if (events & (PRE_DELETE | ARGO_PRE_DELETE))
		version = "3.3";
	PLAN_REPORT(plan, FINDING_DELETE_HOOK, step, .harm = HARM_POSSIBLE,
		    .text = plan_say(plan,
				     "it runs when the app is deleted only from Argo CD %s, and "
				     "without its weight",
				     version));
}
