/* `run: on-change` names a Job after its content, so that only a change makes a new Job. */
#include "passes/passes.h"
#include "plan/names.h"
#include "plan/place.h"

/* A Job's pod cannot be updated, so what a rule adds to it needs a new name too. */
static uint64_t digest_of_pod_edits(const struct step *job)
{
	uint64_t digest = 0;

	VEC_EACH(rule, &job->rules->all)
		VEC_EACH(pair, &(*rule)->says[RULE_POD_ANNOTATIONS].pairs)
			digest += str_hash(str_of(pair->value), str_hash(str_of(pair->key), 0));
	return digest;
}

static uint64_t digest_of_needs(const struct step *job, const struct earliest *objects)
{
	uint64_t digest = 0;

	VEC_EACH(link, &job->resource->links) {
		const struct step *need = earliest_target(objects, link, job);

		if (need)
			digest += need->resource->details->data_digest;
	}
	return digest;
}

static bool has_data(const struct step *step)
{
	return step_is_applied(step) && step->resource->details->data_digest;
}

static void name_by_change(struct plan *plan, const struct step *job,
			   const struct earliest *objects)
{
	const struct resource *resource = job->resource;
	uint64_t more = digest_of_pod_edits(job);

	if (resource_value(resource, HASHED) ||
	    names_has_digest(plan, resource->name, resource->digest))
		return;
	if (rules_choice(job->rules, RULE_WATCH) == WATCH_NEEDS)
		more += digest_of_needs(job, objects);
	if (resource->ttl != NO_TTL)
		plan_add_edit(plan, job, REMOVE_TTL);
	names_give(plan, job, names_with_digest(plan, resource->name, resource->digest + more));
	/* For a second pass, which cannot work such a name out again. */
	if (more || !names_has_digest(plan, step_name(job), resource->digest))
		plan_add_edit(plan, job, (struct edit){ EDIT_TEXT, ANNOTATIONS, HASHED, "true" });
}

void run_on_change(struct plan *plan)
{
	if (!plan->options.matcher->renames_jobs)
		return;

	const struct earliest *objects = plan_objects(plan, has_data);

	ALL_STEPS(job, plan)
		if (place_runs_on_change(job) && step_is_tracked(job))
			name_by_change(plan, job, objects);
}
