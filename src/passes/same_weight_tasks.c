/* Helm runs hooks one at a time, by weight and then name. Argo CD starts those of a wave together.
 */
#include "passes/passes.h"

static const struct remedy accept = { "nothing can come between them while workloads wait in that "
				      "wave; if their order does not matter, accept this",
				      .type = REMEDY_IGNORE };

static bool is_helm_task(const struct step *step)
{
	return step_is_applied(step) && step->hook.role == ROLE_TASK;
}

static int by_helm_s_order(const void *left, const void *right)
{
	const struct step *a = *(const struct step *const *)left,
			  *b = *(const struct step *const *)right;
	int order = sync_position_compare(a->place.at, b->place.at);

	if (!order)
		order = COMPARE(a->hook.weight, b->hook.weight);
	if (!order)
		order = strcmp(a->resource->name, b->resource->name);
	return order ? order : step_compare(a, b);
}

static step_list tasks_in_turn(const struct plan *plan)
{
	step_list tasks = plan_steps_for(plan, FINDING_SAME_WEIGHT_TASKS, is_helm_task);

	VEC_SORT(&tasks, by_helm_s_order);
	return tasks;
}

/* For each of Helm's four events, the last task of the present wave that has it. */
struct predecessors {
	const struct step *by_event[4];
};

/* Without an event in common, Helm never runs two tasks in any order. */
static const struct step *take_predecessor(struct predecessors *last, const struct step *task,
					   bool (*is_beside)(const struct step *,
							     const struct step *))
{
	const struct step *found = NULL;

	for (size_t event = 0; event < COUNT_OF(last->by_event); event++) {
		const struct step *before = last->by_event[event];

		if (!(task->hook.events & 1U << event))
			continue;
		if (before && is_beside(before, task) &&
		    (!found || step_compare(found, before) < 0))
			found = before;
		last->by_event[event] = task;
	}
	return found;
}

static bool has_same_weight(const struct step *a, const struct step *b)
{
	return a->place.group == b->place.group && a->hook.weight == b->hook.weight &&
	       !same_text(step_name(a), step_name(b));
}

static bool has_same_wave(const struct step *a, const struct step *b)
{
	return !step_precedes(a, b) && !same_text(step_name(a), step_name(b));
}

static bool is_in_own_wave(const struct plan *plan, const struct step *task)
{
	return plan_follows_offset(task) && task->place.at.wave == plan_own_wave(plan, task);
}

static struct key wave_key(int64_t wave)
{
	return number_key((uint64_t)wave);
}

/* A task takes the wave after its predecessor's, as long as nothing else has that wave. */
void spread_tasks(struct plan *plan)
{
	step_list tasks = tasks_in_turn(plan);
	struct predecessors last = { 0 };
	struct table occupied = { 0 };

	table_add(&occupied, wave_key(0));
	VEC_EACH(step, &plan->steps)
		if (tasks.len > 1 && step_is_applied(*step) &&
		    (*step)->place.at.phase == PHASE_SYNC)
			table_add(&occupied, wave_key((*step)->place.at.wave));
	VEC_EACH(task, &tasks) {
		const struct step *before =
			is_in_own_wave(plan, *task)
				? take_predecessor(&last, *task, has_same_weight)
				: NULL;
		struct fault fault = {
			FINDING_SAME_WEIGHT_TASKS, *task, before,
			.corrected = "it moves to wave {number}, since Helm runs it after {other}"
		};

		if (!before)
			continue;

		int64_t wave = before->place.at.wave +
			       !table_has(&occupied, wave_key(before->place.at.wave + 1));

		fault.corrected = wave == before->place.at.wave ? NULL : fault.corrected;
		if (wave > (*task)->place.at.wave)
			plan_move(plan, fault, SYNC_WAVE(wave));
	}
	table_free(&occupied);
	free(tasks.items);
}

void check_same_weight_tasks(struct plan *plan)
{
	step_list tasks = tasks_in_turn(plan);
	struct predecessors last = { 0 };

	VEC_EACH(each, &tasks) {
		struct step *task = *each;
		const struct step *before = take_predecessor(&last, task, has_same_wave);
		struct fault fault = { FINDING_SAME_WEIGHT_TASKS,
				       task,
				       before,
				       .harm = HARM_POSSIBLE,
				       .number = task->place.at.wave,
				       .text = "it starts together with {other}, whereas Helm runs "
					       "one after the other" };

		/* One that waits for other Jobs by itself keeps its turn. */
		if (!before || (task->resource->pod && tokens_have(task->resource->pod->init_tokens,
								   before->resource->name)))
			continue;
		/* It is ahead of its own wave because it is awaited. */
		if (plan_follows_offset(task) && task->place.at.wave < plan_own_wave(plan, task))
			fault.remedy = &accept;
		if (before->hook.weight != task->hook.weight && !task->place.by &&
		    !before->place.by) {
			fault.harm = HARM_LIKELY;
			fault.remedy = &accept;
			fault.text = "it has to share wave {number} with {other}, although its "
				     "weight is higher";
		}
		plan_report(plan, fault);
	}
	free(tasks.items);
}
