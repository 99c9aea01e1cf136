/* A task that connects to a database of its own release needs that to be running. */
#include "passes/passes.h"
#include "plan/backends.h"
#include "plan/earliest.h"

static bool is_early_client(const struct step *step)
{
	if (!step_is_running_task(step) || step->hook.role == ROLE_ORDINARY ||
	    sync_position_compare(step->place.at, SYNC_WAVE(0)) >= 0)
		return false;
	/* Before an upgrade the database exists already, and a chart's own Sync waves are meant. */
	return step_was_helm_hook(step) ? step->hook.events & PRE_INSTALL
					: step->place.at.phase == PHASE_PRE;
}

static bool shares_image(const struct step *a, const struct step *b)
{
	VEC_EACH(image, &a->resource->pod->images)
		if (tokens_contain(b->resource->pod->images, *image))
			return true;
	return false;
}

/* Tasks are also told where the app itself will be, which they do not need. */
static bool is_data_store(const struct step *service, const struct step *server,
			  const struct step *task)
{
	if (!server->resource->pod)
		return true;
	if (tokens_have(server->resource->pod->init_tokens, task->resource->name))
		return false;
	return service->resource->details->serves_data ||
	       (step_is(server, KIND_STATEFUL_SET) && !shares_image(server, task));
}

/* A Secret that the release lacks may come from this very task, or from one beside it. */
static bool can_start_first(const struct plan *plan, const struct step *server)
{
	VEC_EACH(link, &server->resource->links)
		if (link_needs(link, &KIND_SECRET) &&
		    !graph_has_secret(&plan->graph, server, link->name))
			return false;
	return true;
}

static void advance(struct plan *plan, struct step *task, struct step *service, struct step *server)
{
	struct fault fault = {
		FINDING_LATE_NEED, server, task,
		.corrected = "it moves to wave {number}, because {other} connects to it"
	};
	struct sync_position to = { task->place.at.phase, task->place.at.wave - 1 };

	if (!can_start_first(plan, server) || !plan_move(plan, fault, to)) {
		PLAN_REPORT(
			plan, FINDING_LATE_NEED, task, server,
			"it connects to {other}, which comes later, so a first sync cannot finish",
			.number = server->place.at.wave);
		return;
	}
	/* So that its own needs follow it. */
	server->place.stands_for_hook = true;
	fault.step = service;
	if (step_precedes(server, service))
		plan_move(plan, fault, to);
}

void advance_servers(struct plan *plan)
{
	step_list tasks = plan_steps_for(plan, FINDING_LATE_NEED, is_early_client);
	struct earliest objects = { .plan = plan };
	struct backends backends = { .plan = plan };

	plan_update_graph(plan);
	VEC_EACH(task, &tasks) {
		VEC_EACH(link, &(*task)->resource->links) {
			if (link->type != LINK_CONNECTS)
				continue;
			if (!objects.steps.len)
				objects = earliest_of_objects(plan, step_is_applied);

			struct step *service = earliest_target(&objects, link, *task);
			struct step *server = service && step_is(service, KIND_SERVICE)
						      ? backends_find(&backends, service)
						      : service;

			if (server && step_precedes(*task, server) &&
			    is_data_store(service, server, *task))
				advance(plan, *task, service, server);
		}
	}
	earliest_free(&objects);
	backends_free(&backends);
	free(tasks.items);
}
