/* A server that exits until its tables exist waits for a post task, with no sign in its manifest.
 */
#include "passes/passes.h"
#include "plan/activity.h"
#include "plan/earliest.h"

static const struct remedy say_so = { "if the first sync hangs there, say that the task is awaited",
				      REMEDY_RULE, "awaited: true" };

static bool is_late_set_up(const struct step *step)
{
	return step_is_running_task(step) && step->hook.role == ROLE_TASK &&
	       step->hook.events & POST_INSTALL &&
	       !(step->copy_of && step->copy_of->hook.events & PRE_INSTALL) && !step->place.by &&
	       sync_position_compare(step->place.at, SYNC_WAVE(0)) > 0 &&
	       !rules_choice(step->rules, RULE_AWAITED) &&
	       activity_shows(step, SIGN_SETS_UP_SCHEMA | SIGN_INITIALISES);
}

static void index_workload(struct earliest *probed, const struct step *workload)
{
	VEC_EACH(image, &workload->resource->pod->images)
		earliest_add(probed, number_key(*image), workload);
	VEC_EACH(link, &workload->resource->links)
		if (link_needs(link, &KIND_SECRET))
			earliest_add(probed, text_key(str_of(link->name)), workload);
}

/* A schema may also be made with the database's own client, and the workload's password. */
static const struct step *likely_waiter(const struct earliest *probed, const struct step *task)
{
	struct step *waiter = NULL;

	VEC_EACH(image, &task->resource->pod->images)
		waiter = earlier_step(waiter, earliest_find(probed, number_key(*image), task));
	VEC_EACH(link, &task->resource->links)
		if (!waiter && link_needs(link, &KIND_SECRET) &&
		    activity_shows(task, SIGN_SETS_UP_SCHEMA))
			waiter = earliest_find(probed, text_key(str_of(link->name)), task);
	return waiter;
}

void check_unproven_waits(struct plan *plan)
{
	step_list tasks = plan_steps(plan, is_late_set_up);
	struct earliest probed = { .plan = plan };

	VEC_EACH(step, &plan->steps)
		if (tasks.len && step_runs_pods(*step) && !(*step)->resource->is_task &&
		    (*step)->resource->pod->is_probed)
			index_workload(&probed, *step);
	VEC_EACH(task, &tasks) {
		const struct step *waiter = likely_waiter(&probed, *task);

		if (waiter && step_precedes(waiter, *task))
			PLAN_REPORT(plan, FINDING_AWAITED_JOB, *task, waiter,
				    "it may set up what {other} needs to get ready, but starts "
				    "only once that is healthy",
				    .harm = HARM_POSSIBLE, .remedy = &say_so);
	}
	earliest_free(&probed);
	free(tasks.items);
}
