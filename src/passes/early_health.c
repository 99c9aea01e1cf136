/* Helm waits only for tasks. Argo CD waits for every resource of a wave to be healthy. */
#include "k8s/health.h"
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/backends.h"
#include "plan/definitions.h"
#include "plan/earliest.h"

struct surroundings {
	struct plan *plan;
	const struct step **first_users;
	struct earliest objects;
	struct backends backends;
	struct table definitions, operators; /* the second by the word for each */
	step_list workloads;
};

static bool is_waited_for(const struct step *step)
{
	if (!step_is_applied(step) || !step_was_helm_hook(step) || step->resource->is_task)
		return false;
	VEC_EACH(link, &step->resource->links)
		if (link->type == LINK_SERVED_BY)
			return true;
	return step->resource->health != HEALTH_AT_ONCE &&
	       step->resource->health != HEALTH_LAST_RUN;
}

static const struct step *later(const struct step *a, const struct step *b)
{
	return !a || (b && step_precedes(a, b)) ? b : a;
}

static const struct step *last_target(struct surroundings *around, const struct step *step)
{
	const struct step *last = NULL;

	VEC_EACH(link, &step->resource->links) {
		struct link anywhere = { link->kind, link->name, "", link->type };

		if (link->type != LINK_SERVED_BY)
			continue;

		const struct step *target = earliest_target(&around->objects, link, step);

		/* Waiting needlessly costs nothing, and a render may be for another namespace. */
		target = target ? target : earliest_target(&around->objects, &anywhere, step);
		if (target)
			last = later(later(last, target), backends_find(&around->backends, target));
	}
	return last;
}

static const struct step *workload_named(struct surroundings *around, const char *word)
{
	uint32_t *found = table_slot(&around->operators, text_key(str_of(word)));

	if (*found == TABLE_NONE)
		for (*found = 0;
		     *found < around->workloads.len &&
		     !words_are_in_name(str_of(around->workloads.items[*found]->resource->name),
					word);)
			++*found;
	return *found < around->workloads.len ? around->workloads.items[*found] : NULL;
}

static void delay(struct surroundings *around, struct fault fault, struct sync_position to)
{
	const struct step *user = around->first_users[fault.step->index];

	fault.number = to.wave;
	if (sync_position_compare(fault.step->place.at, to) >= 0)
		return;
	if (user && sync_position_compare(user->place.at, to) < 0)
		plan_report(around->plan, fault);
	else
		plan_move(around->plan, fault, to);
}

static void follow_operator(struct surroundings *around, struct step *step)
{
	const char *word = health_operator(step->resource->kind);
	const struct step *known = word ? workload_named(around, word) : NULL;
	const struct step *guessed = known ? NULL : workload_named(around, "operator");
	struct fault fault = { FINDING_EARLY_HEALTH, step,
			       .text = "it is not healthy before the release's own operator runs, "
				       "so its wave hangs",
			       .corrected = "it moves to wave {number}, since it is not healthy "
					    "before its operator runs" };

	if (known || definitions_find(around->plan, &around->definitions, step->resource->kind))
		delay(around, fault, known ? known->place.at : SYNC_WAVE(0));
	else if (guessed && step_precedes(step, guessed))
		PLAN_REPORT(around->plan, FINDING_EARLY_HEALTH, step, guessed,
			    "it is not healthy before its operator runs; if that is {other}, its "
			    "wave hangs",
			    .harm = HARM_POSSIBLE, .number = guessed->place.at.wave);
}

static void place(struct surroundings *around, struct step *step)
{
	const struct step *target = last_target(around, step);

	if (target)
		delay(around,
		      (struct fault){ FINDING_EARLY_HEALTH, step, target,
				      "it is not healthy without {other}, which comes later, so "
				      "its wave hangs",
				      .corrected = "it moves to wave {number}, since it is not "
						   "healthy without {other}" },
		      target->place.at);
	if (step->resource->health == HEALTH_OPERATOR)
		follow_operator(around, step);
	if (step->resource->health == HEALTH_CONSUMER && !around->first_users[step->index])
		delay(around,
		      (struct fault){
			      FINDING_EARLY_CLAIM, step,
			      .text = "no pod mounts it, so it may stay Pending and hang the sync",
			      .corrected = "it moves to wave {number}, since no pod mounts it and "
					   "it may stay Pending" },
		      SYNC_WAVE(0));
}

static bool keeps_running(const struct step *step)
{
	return step_runs_pods(step) && !step->resource->is_task;
}

void delay_unhealthy(struct plan *plan)
{
	step_list steps = plan_steps(plan, is_waited_for);

	if (!steps.len)
		return;

	struct surroundings around = { plan,
				       plan_first_users(plan, step_runs_pods),
				       earliest_of_objects(plan, step_is_applied),
				       { .plan = plan },
				       definitions_index(plan),
				       .workloads = plan_steps(plan, keeps_running) };

	VEC_EACH(step, &steps)
		place(&around, *step);
	free(around.first_users);
	earliest_free(&around.objects);
	backends_free(&around.backends);
	table_free(&around.definitions);
	table_free(&around.operators);
	free(around.workloads.items);
	free(steps.items);
}
