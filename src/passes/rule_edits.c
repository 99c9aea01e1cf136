/* What rules say of labels, of pods, and of the names of Jobs that run on change. */
#include "passes/passes.h"
#include "plan/earliest.h"
#include "plan/names.h"
#include "plan/place.h"

static const struct remedy other_engine = {
	"set it in the chart's values, or pipe \"helm template\" into hook2wave",
	.type = REMEDY_NONE
};

static void add_pairs(struct plan *plan, struct step *step, const struct rule *rule,
		      enum rule_key key, const char *path)
{
	VEC_EACH(pair, &rule->says[key].pairs) {
		if (!plan_add_edit(plan, step,
				   (struct edit){ EDIT_TEXT, path, pair->key, pair->value }) &&
		    !plan_is_as_is(plan)) {
			PLAN_REPORT(plan, FINDING_UNUSED_RULE, step, .rule = rule,
				    .remedy = &other_engine,
				    .text = "its pods get no annotations, since a post-renderer "
					    "for Helm changes only metadata");
			return;
		}
	}
}

void edit_by_rules(struct plan *plan, struct step *step)
{
	VEC_EACH(rule, &step->rules->all) {
		add_pairs(plan, step, *rule, RULE_LABELS, "metadata.labels");
		if (step->resource->pod)
			add_pairs(plan, step, *rule, RULE_POD_ANNOTATIONS,
				  step->resource->pod->annotations_path);
	}
	if (step->rules->last[RULE_WATCH] && rules_choice(step->rules, RULE_RUN) != RUN_ON_CHANGE)
		PLAN_REPORT(plan, FINDING_UNUSED_RULE, step, .rule = step->rules->last[RULE_WATCH],
			    .text = "\"watch\" does nothing without \"run: on-change\"");
}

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

		digest += need ? need->resource->details->data_digest : 0;
	}
	return digest;
}

static bool has_data(const struct step *step)
{
	return step_is_applied(step) && step->resource->details->data_digest;
}

void name_jobs_by_change(struct plan *plan)
{
	if (!plan->options.matcher->renames_jobs)
		return;

	struct earliest objects = earliest_of_objects(plan, has_data);

	VEC_EACH(each, &plan->steps) {
		struct step *job = *each;
		const struct resource *resource = job->resource;
		uint64_t more = digest_of_pod_edits(job);

		if (!place_runs_on_change(job) || !step_is_tracked(job) ||
		    resource_value(resource, HASHED) ||
		    names_has_digest(plan, resource->name, resource->digest))
			continue;
		if (rules_choice(job->rules, RULE_WATCH) == WATCH_NEEDS)
			more += digest_of_needs(job, &objects);
		if (resource->ttl != NO_TTL)
			plan_add_edit(plan, job, REMOVE_TTL);
		names_give(plan, job,
			   names_with_digest(plan, resource->name, resource->digest + more));
		/* For a second pass, which cannot work such a name out again. */
		if (more || !names_has_digest(plan, step_name(job), resource->digest))
			plan_add_edit(plan, job,
				      (struct edit){ EDIT_TEXT, ANNOTATIONS, HASHED, "true" });
	}
	earliest_free(&objects);
}
