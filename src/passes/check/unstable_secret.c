/* `helm template` has no `lookup`, so a Secret that the chart generates changes with each render.
 */
#include "passes/passes.h"
#include "plan/unstable.h"

#define LOOKS_GENERATED                                                                            \
	"its data looks generated; if so, each render changes it and each sync overwrites it"

/* A chart keeps a Secret, or writes it only at install, usually because it is random. */
static const char *reason_to_warn(const struct step *step)
{
	const struct evidence *evidence = step->resource->evidence;

	if (!chart_has_event(step, ON_UPGRADE))
		return "Helm writes it once, but if the chart generates its data, each sync "
		       "overwrites it";
	if (evidence->looks_generated)
		return LOOKS_GENERATED;
	if (step->resource->is_kept && evidence->has_long_value)
		return "Helm keeps it for good, but if the chart generates its data, each sync "
		       "overwrites it";
	return NULL;
}

/* With no key that looks generated, only one that Helm never updates is safe to freeze. */
static struct remedy guess_remedy(struct plan *plan, const struct step *step, bool is_likely)
{
	const char *paths = unstable_keys(plan, step);
	bool is_written_once =
		step->hook.role == ROLE_LASTING && !chart_has_event(step, ON_UPGRADE);
	bool is_safe = *paths || is_written_once;
	struct buf all = { 0 };

	if (!*paths) {
		VEC_EACH(key, &step->resource->evidence->keys)
			data_key_add_paths(&all, str_of(key->field), str_of(key->name));
		paths = arena_take(&plan->arena, &all);
	}

	struct remedy remedy = unstable_remedy(plan, step, paths);

	remedy.is_optional = !is_likely || !is_safe;
	return remedy;
}

void unstable_secret(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_UNSTABLE_SECRET, step, .harm = HARM_POSSIBLE };
	enum comparison comparison = plan->options.comparison;
	bool is_former_hook = step_is_former_hook(step);
	bool looks_generated = step->resource->evidence->looks_generated;

	if (!step->resource->has_secret_data || !step_is_tracked(step) ||
	    comparison == BY_WHOLE_RENDER || (comparison == BY_HOOK_SECRETS && is_former_hook))
		return;
	if (comparison == BY_FINAL_GUESS && is_former_hook && looks_generated) {
		fault.harm = HARM_CERTAIN;
		fault.text = "its data looks generated. Once it is no hook, each new render would "
			     "start a sync that overwrites the value in use";
	} else if (step->hook.role == ROLE_LASTING && reason_to_warn(step)) {
		fault.harm = HARM_LIKELY;
		fault.text = reason_to_warn(step);
	} else if (step->hook.role == ROLE_LASTING) {
		fault.text = "if the chart generates its data, each render changes it and each "
			     "sync overwrites it";
	} else if (looks_generated) {
		fault.text = LOOKS_GENERATED;
	} else {
		return;
	}
	fault.remedy = guess_remedy(plan, step, fault.harm != HARM_POSSIBLE);
	if (fault.harm == HARM_CERTAIN)
		fault.remedy.help =
			"pass --second-render FILE to show that it is not generated; or "
			"add this to the Application, and pass that with --app FILE";
	plan_report(plan, fault);
}

/* Argo CD alone never compares a hook, so only the rewrite would make it start that sync. */
static void refuse(struct plan *plan, struct fault *fault, const struct difference *difference)
{
	fault->harm = HARM_CERTAIN;
	fault->text = plan_say(plan,
			       "two renders differ in %s. Once it is no hook, each new render "
			       "would start a sync that overwrites the value in use",
			       difference->named);
	if (fault->remedy.left_alone)
		return;
	if (plan->options.comparison == BY_HOOK_SECRETS)
		fault->remedy = (struct remedy){
			BY_APPLICATION,
			.help = "set the value in the chart's values, or run \"hook2wave "
				"application --app APP.yaml --repo .\", which has "
				"the Application keep the value and lets this render go on"
		};
	else
		fault->remedy.help = "set the value in the chart's values; or add this to the "
				     "Application, and pass that with --app FILE";
}

void unstable_secret_in_second_render(struct plan *plan)
{
	VEC_EACH(difference, &plan->unstable.differences) {
		if (!step_is(difference->step, KIND_SECRET))
			continue;

		struct fault fault = unstable_fault(plan, FINDING_UNSTABLE_SECRET, difference);

		if (fault.text && difference->is_in_data && step_is_former_hook(difference->step))
			refuse(plan, &fault, difference);
		plan_report(plan, fault);
	}
}
