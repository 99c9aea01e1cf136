/* Whatever names a Job that `run: on-change` renames is left looking for the old name. */
#include "k8s/tokens.h"
#include "passes/passes.h"
#include "plan/earliest.h"

static void report_if_renamed(struct plan *plan, const struct earliest *renamed, bool *reported,
			      uint64_t token, const struct step *speaker)
{
	struct step *job = earliest_find(renamed, number_key(token), speaker);

	if (!job || job == speaker || reported[job->index])
		return;
	reported[job->index] = true;
	PLAN_REPORT(plan, FINDING_RENAMED_JOB, job, speaker, .rule = job->rules->last[RULE_RUN],
		    .remedy = job->place.is_hook ? &finding_remedies[FINDING_HELD_TASK] : NULL,
		    .detail = step_name(job),
		    .text = "it is renamed to {detail}, but {other} still names it "
			    "and will not find it");
}

void check_renamed_jobs(struct plan *plan)
{
	struct earliest renamed = { .plan = plan };

	VEC_EACH(step, &plan->steps)
		if (step_new_name(*step) && !(*step)->copy_of &&
		    !(*step)->resource->has_generated_name)
			earliest_add(&renamed, name_token_key((*step)->resource->name), *step);
	if (!renamed.steps.len)
		return;

	step_list speakers = plan_steps(plan, step_is_applied);
	bool *reported = mem_alloc(plan->steps.len, sizeof(*reported));

	VEC_EACH(speaker, &speakers) {
		const struct resource *resource = (*speaker)->resource;
		struct token_set sets[3] = { resource->details->mentions };

		if (resource->pod && !(*speaker)->copy_of && !(*speaker)->text) {
			sets[1] = resource->pod->commands.tokens;
			sets[2] = resource->pod->init_tokens;
		}
		ARRAY_EACH(set, sets)
			VEC_EACH(token, set)
				report_if_renamed(plan, &renamed, reported, *token, *speaker);
		VEC_EACH(link, &resource->links)
			if (link->type == LINK_DEPENDS_ON && same_text(link->kind->name, "Job"))
				report_if_renamed(plan, &renamed, reported,
						  token_hash(str_of(link->name)), *speaker);
	}
	free(reported);
	free(speakers.items);
	earliest_free(&renamed);
}
