/* Helm runs hooks one at a time, by weight and then name. Argo CD starts those of a wave together.
 */
#include "passes/passes.h"

static bool is_helm_job(const struct step *step)
{
	return step_is_applied(step) && step->hook.role == ROLE_TASK;
}

static int by_helm_s_order(const struct step *a, const struct step *b)
{
	int order = sync_position_compare(a->place.at, b->place.at);

	if (!order)
		order = COMPARE(a->hook.weight, b->hook.weight);
	if (!order)
		order = strcmp(a->resource->name, b->resource->name);
	return order ? order : step_compare(a, b);
}

static const step_list *jobs_in_turn(struct plan *plan)
{
	step_list *jobs = plan_steps_for(plan, FINDING_SAME_WEIGHT_TASKS, is_helm_job);

	steps_sort(jobs, by_helm_s_order);
	return jobs;
}

/* For each of Helm's four events, the last Job so far that has it. */
struct predecessors {
	const struct step *by_event[4];
};

/* Without an event in common, Helm never runs two Jobs in any order. */
static const struct step *take_predecessor(struct predecessors *last, const struct step *job,
					   bool (*is_beside)(const struct step *,
							     const struct step *))
{
	const struct step *found = NULL;

	for (size_t event = 0; event < COUNT_OF(last->by_event); event++) {
		const struct step *before = last->by_event[event];

		if (!(job->hook.events & 1U << event))
			continue;
		last->by_event[event] = job;
		if (!before || !is_beside(before, job) ||
		    same_text(step_name(before), step_name(job)))
			continue;
		if (!found || step_compare(found, before) < 0)
			found = before;
	}
	return found;
}

static bool has_same_weight(const struct step *a, const struct step *b)
{
	return a->place.group == b->place.group && a->hook.weight == b->hook.weight;
}

static bool has_same_wave(const struct step *a, const struct step *b)
{
	return !step_precedes(a, b);
}

static struct key wave_key(long long wave)
{
	return number_key((uint64_t)wave);
}

static const struct table *occupied_waves(struct plan *plan)
{
	struct table *waves = plan_table(plan);

	table_add(waves, wave_key(0));
	ALL_STEPS(step, plan)
		if (step_is_applied(step) && step->place.at.phase == PHASE_SYNC)
			table_add(waves, wave_key(step->place.at.wave));
	return waves;
}

/* A Job takes the wave after its predecessor's, as long as nothing else has that wave. */
static void follow(struct plan *plan, const struct table *occupied, const struct step *job,
		   const struct step *before)
{
	struct fault fault = { FINDING_SAME_WEIGHT_TASKS, job, .other = before };
	long long wave = before->place.at.wave;

	if (!table_has(occupied, wave_key(wave + 1))) {
		wave++;
		fault.corrected =
			plan_say(plan, "it moves to wave %lld, since Helm runs it after %s/%s",
				 wave, STEP_ARG(before));
	}
	if (wave > job->place.at.wave)
		plan_move(plan, fault, SYNC_WAVE(wave));
}

void same_weight_tasks(struct plan *plan)
{
	const step_list *jobs = jobs_in_turn(plan);

	if (jobs->len < 2)
		return;

	const struct table *occupied = occupied_waves(plan);
	struct predecessors last = { 0 };

	EACH_IN(job, jobs) {
		if (!plan_follows_offset(job) || job->place.at.wave != plan_own_wave(plan, job))
			continue;

		const struct step *before = take_predecessor(&last, job, has_same_weight);

		if (before)
			follow(plan, occupied, job, before);
	}
}

static void report_shared_wave(struct plan *plan, const struct step *job, const struct step *before)
{
	static const struct remedy accept = {
		BY_IGNORING, .help = "nothing can come between them while workloads wait in that "
				     "wave; if their order does not matter, accept this"
	};
	long long wave = job->place.at.wave;
	struct fault fault = { FINDING_SAME_WEIGHT_TASKS, job, before, .harm = HARM_POSSIBLE,
			       .remedy = { BY_RULE(plan_say(plan, "wave: %lld", wave + 1)) } };

	fault.text = plan_say(
		plan, "it starts together with %s/%s, whereas Helm runs one after the other",
		STEP_ARG(before));
	/* It is ahead of its own wave because it is awaited. */
	if (plan_follows_offset(job) && wave < plan_own_wave(plan, job))
		fault.remedy = accept;
	if (before->hook.weight != job->hook.weight && !job->place.by && !before->place.by) {
		fault.remedy = accept;
		fault.text = plan_say(
			plan, "it has to share wave %lld with %s/%s, although its weight is higher",
			wave, STEP_ARG(before));
	}
	plan_report(plan, fault);
}

void same_weight_tasks_left(struct plan *plan)
{
	struct predecessors last = { 0 };

	EACH_IN(job, jobs_in_turn(plan)) {
		const struct step *before = take_predecessor(&last, job, has_same_wave);

		/* One that waits for the other by itself keeps its turn. */
		if (before &&
		    !tokens_have(job->resource->evidence->init_tokens, before->resource->name))
			report_shared_wave(plan, job, before);
	}
}
