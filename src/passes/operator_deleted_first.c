/* Argo CD deletes an app wave by wave, from the last. A finalizer needs its controller until then.
 */
#include "k8s/health.h"
#include "passes/passes.h"
#include "plan/definitions.h"

static bool may_be_controller(const struct step *step)
{
	return step_is_tracked(step) &&
	       (step_is(step, KIND_DEPLOYMENT) || step_is(step, KIND_STATEFUL_SET));
}

static bool may_have_finalizer(const struct step *step)
{
	return step_is_tracked(step) && !kind_is_built_in(step->resource->kind) &&
	       !step->resource->is_kept &&
	       rules_choice(step->rules, RULE_HAS_FINALIZER) != ANSWER_NO &&
	       !step_has_option(step, ARGO_SYNC_OPTIONS, "Delete=false");
}

static const struct step *first_named(const step_list *workloads, const char *word)
{
	VEC_EACH(workload, workloads)
		if (word && words_are_in_name(str_of((*workload)->resource->name), word))
			return *workload;
	return NULL;
}

/* Of the kinds that the release itself defines. */
static const struct step *guess_controller(const step_list *workloads)
{
	static const char *const words[] = { "operator", "controller", "manager" };

	ARRAY_EACH(word, words)
		if (first_named(workloads, *word))
			return first_named(workloads, *word);
	return workloads->len == 1 ? workloads->items[0] : NULL;
}

void check_deletion_order(struct plan *plan)
{
	step_list resources =
		plan_steps_for(plan, FINDING_OPERATOR_DELETED_FIRST, may_have_finalizer);

	if (!resources.len)
		return;

	step_list workloads = plan_steps(plan, may_be_controller);
	struct table definitions = definitions_index(plan), seen = { 0 };
	const struct step *guessed = guess_controller(&workloads);

	/* The earliest of each kind speaks for all. */
	VEC_EACH(step, &resources) {
		struct kind kind = (*step)->resource->kind;

		if (!table_add(&seen, kind_key(kind)))
			continue;

		const struct step *controller = first_named(&workloads, health_operator(kind));

		if (!controller && definitions_step(plan, &definitions, kind))
			controller = guessed;
		if (controller && !step_precedes(controller, *step))
			PLAN_REPORT(plan, FINDING_OPERATOR_DELETED_FIRST, *step, controller,
				    .harm = HARM_POSSIBLE,
				    .text = "it is not deleted before {other}, so deleting the app "
					    "hangs if that has a finalizer to clear");
	}
	table_free(&definitions);
	table_free(&seen);
	free(workloads.items);
	free(resources.items);
}
