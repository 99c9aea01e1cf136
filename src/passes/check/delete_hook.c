/* Argo CD gained its two delete phases late, and runs each without an order. */
#include "passes/passes.h"

void delete_hook(struct plan *plan, const struct step *step)
{
	unsigned events = step->hook.events, version = plan->options.config->argocd_version;
	bool is_before = events & (PRE_DELETE | ARGO_PRE_DELETE);
	const char *first = is_before ? "3.3" : "2.10";
	struct fault fault = { FINDING_DELETE_HOOK, .step = step };

	if (!step->place.is_hook || !step->resource->is_task)
		return;
	if (!is_before && !(events & (POST_DELETE | ARGO_POST_DELETE)))
		return;
	if (!version) {
		fault.harm = HARM_POSSIBLE;
		fault.text = plan_say(plan,
				      "it runs when the app is deleted only from Argo CD %s, and "
				      "without its weight",
				      first);
	} else if (version < (is_before ? ARGOCD_VERSION(3, 3) : ARGOCD_VERSION(2, 10))) {
		fault.text = plan_say(
			plan,
			"it does not run when the app is deleted, since that needs Argo CD %s",
			first);
		fault.remedy = (struct remedy){
			BY_IGNORING,
			.help = "do its work by hand before you delete the app, and accept this"
		};
	}
	plan_report(plan, fault);
}
