/* Whatever names a Job that `run: on-change` renames is left looking for the old name. */
#include "k8s/tokens.h"
#include "plan/earliest.h"
#include "passes/passes.h"
#include "plan/step.h"

static void report_if_renamed(struct plan *plan, const struct earliest *renamed, bool *reported,
			      uint64_t word, const struct step *speaker)
{
	const struct step *job = earliest_find(renamed, word, speaker);

	if (!job || job == speaker || reported[job->index])
		return;
	reported[job->index] = true;
	plan_report(plan, (struct finding){ FINDING_RENAMED_JOB, SEVERITY_WARNING, .step = job,
					    .other = speaker, .rule = job->rules->run,
					    .detail = job->new_name,
					    .text = "it is renamed to {detail}, but {other} still "
						    "names it and will not find it" });
}

void check_renamed_job(struct plan *plan)
{
	struct earliest renamed = { .plan = plan };

	VEC_EACH(step, &plan->steps)
		if ((*step)->new_name && !(*step)->resource->has_generated_name)
			earliest_add(&renamed, token_hash(str_of((*step)->resource->name)), *step);
	if (!renamed.steps.len)
		return;

	step_list speakers = steps_in_order(plan, step_is_applied);
	bool *reported = mem_alloc(plan->steps.len, sizeof(*reported));

	VEC_EACH(speaker, &speakers) {
		const struct resource *resource = (*speaker)->resource;
		struct token_set sets[] = { resource->details->mentions,
					    resource->pod ? resource->pod->tokens
							  : (struct token_set){ 0 } };

		ARRAY_EACH(set, sets)
			VEC_EACH(word, set)
				report_if_renamed(plan, &renamed, reported, *word, *speaker);
		VEC_EACH(link, &resource->links)
			if (link->type == LINK_DEPENDS_ON && same_text(link->kind->name, "Job"))
				report_if_renamed(plan, &renamed, reported,
						  token_hash(str_of(link->name)), *speaker);
	}
	free(reported);
	free(speakers.items);
	earliest_free(&renamed);
}
