/* Whatever names a Job that hook2wave renames is left looking for the old name. */
#include "passes/passes.h"

struct search {
	struct plan *plan;
	struct earliest *renamed;
	bool *is_reported;
};

static void report_if_renamed(const struct search *search, uint64_t token,
			      const struct step *speaker)
{
	const struct step *job = earliest_find(search->renamed, number_key(token), speaker);

	if (!job || job == speaker || search->is_reported[job->index])
		return;

	struct fault fault = { FINDING_RENAMED_JOB, job, speaker,
			       .rule = job->rules->last[RULE_RUN] };

	search->is_reported[job->index] = true;
	fault.text = plan_say(search->plan,
			      "it is renamed to %s, but %s/%s still names it and will not find it",
			      step_name(job), STEP_ARG(speaker));
	if (job->place.is_hook) /* So it was renamed for its gate. */
		fault.remedy = finding_remedies[FINDING_HELD_TASK];
	plan_report(search->plan, fault);
}

static void check_tokens(const struct search *search, struct token_set tokens,
			 const struct step *speaker)
{
	VEC_EACH(token, &tokens)
		report_if_renamed(search, *token, speaker);
}

static void check_speaker(const struct search *search, const struct step *speaker)
{
	const struct evidence *evidence = speaker->resource->evidence;

	check_tokens(search, speaker->resource->details->resource_names, speaker);
	check_tokens(search, evidence->mentions, speaker);
	if (!speaker->copy_of && !speaker->text) {
		check_tokens(search, evidence->commands.tokens, speaker);
		check_tokens(search, evidence->init_tokens, speaker);
	}
	EACH_LINK(link, speaker, LINK_DEPENDS_ON)
		if (kind_row_of(*link->kind)->runs == RUNS_TEMPLATE)
			report_if_renamed(search, token_of_name(link->name), speaker);
}

void renamed_job(struct plan *plan)
{
	struct search search = { plan, plan_index(plan), PLAN_BY_STEP(plan, bool) };

	ALL_STEPS(step, plan)
		if (step->copy_of && same_text(step_name(step), step->resource->name))
			search.is_reported[step->copy_of->index] = true; /* Its name lives on. */
	ALL_STEPS(step, plan)
		if (step_new_name(step) && !step->copy_of && !step->resource->has_generated_name)
			earliest_add(search.renamed, name_token_key(step->resource->name), step);
	if (!search.renamed->indices->len)
		return;
	EACH_STEP(speaker, plan, step_is_applied)
		check_speaker(&search, speaker);
}
