/* A Job that connects to a database of its own release needs that to be running. */
#include "passes/early_job.h"
#include "passes/passes.h"

static bool is_early_client(const struct step *step)
{
	if (!step_is_running_task(step) || step->hook.role == ROLE_ORDINARY ||
	    !step_is_before(step, SYNC_WAVE(0)))
		return false;
	/* Before an upgrade the database exists already. */
	if (step_was_helm_hook(step))
		return step->hook.events & PRE_INSTALL;
	/* A chart that gives its own Sync hook a wave means that wave. */
	return step->place.at.phase == PHASE_PRE || step->place.by;
}

static bool shares_image(const struct step *a, const struct step *b)
{
	VEC_EACH(image, &a->resource->evidence->images)
		if (tokens_contain(b->resource->evidence->images, *image))
			return true;
	return false;
}

/* Jobs are also told where the app itself will be, which they do not need. */
static bool is_data_store(const struct step *service, const struct step *server,
			  const struct step *job)
{
	if (!server->resource->pod) /* An operator's database. */
		return true;
	if (tokens_have(server->resource->evidence->init_tokens, job->resource->name))
		return false;
	if (server->resource->evidence->waits_for_migrations &&
	    activity_shows(job, SIGN_MIGRATES | SIGN_SETS_UP_SCHEMA))
		return false;
	if (service->resource->evidence->serves_data)
		return true;
	return step_is(server, KIND_STATEFUL_SET) && !shares_image(server, job);
}

/* Its init containers may wait for what they call, and that would stay behind. */
static bool calls_a_later_workload(struct plan *plan, const struct step *server,
				   struct sync_position to)
{
	VEC_EACH(host, &server->resource->evidence->hosts) {
		const struct step *called = plan_host_of(plan, server, host);

		if (called && called != server && sync_position_compare(called->place.at, to) > 0)
			return true;
	}
	return false;
}

static bool can_start_at(struct plan *plan, const struct step *server, struct sync_position to)
{
	if (calls_a_later_workload(plan, server, to) || server->resource->evidence->init_names_jobs)
		return false;
	/* A Secret that the release lacks may come from this very Job, or from one beside it. */
	EACH_LINK(link, server, LINK_NEEDS)
		if (link_needs(link, &KIND_SECRET) && !plan_has_secret(plan, server, link->name))
			return false;
	return true;
}

/* An app's Jobs often have all of its variables, and use few of them. */
static bool surely_connects(const struct step *job, const struct link *host,
			    const struct step *service, const struct step *server)
{
	bool is_database = !server->resource->pod || service->resource->evidence->serves_database;

	return !host->is_in_variable || shares_image(server, job) ||
	       (is_database && activity_shows(job, SIGN_MIGRATES | SIGN_SETS_UP_SCHEMA));
}

static void report(struct plan *plan, const struct step *job, const struct link *host,
		   const struct step *server, bool can_move)
{
	const struct step *service = plan_target(plan, job, host);
	bool is_sure = surely_connects(job, host, service, server);
	struct fault fault = { FINDING_LATE_NEED, job, server, .is_harmless = !is_sure,
			       .remedy = early_job_remedy(plan, job, server, service) };

	fault.text = plan_say(plan,
			      is_sure ? "it connects to %s/%s, which comes later, so a first sync "
					"cannot finish"
				      : "a variable names %s/%s, which comes later, so if the Job "
					"connects to that, a first sync cannot finish",
			      STEP_ARG(server));
	if (!can_move)
		fault.remedy = (struct remedy){
			BY_HELP_ALONE,
			.help = "that workload cannot start any earlier, so deploy it "
				"with an Application of its own, and sync that first"
		};
	plan_report(plan, fault);
}

static void advance(struct plan *plan, const struct step *job, const struct link *host,
		    const struct step *server)
{
	struct sync_position to = { job->place.at.phase, job->place.at.wave - 1 };
	struct fault fault = { FINDING_LATE_NEED, server, .other = job };
	const struct step *service = plan_target(plan, job, host);
	bool can_move = can_start_at(plan, server, to);

	fault.corrected = plan_say(plan, "it moves to wave %lld, because %s/%s connects to it",
				   to.wave, STEP_ARG(job));
	if (!can_move || !plan_move_with_needs(plan, fault, to)) {
		report(plan, job, host, server, can_move);
		return;
	}
	fault.step = service;
	if (step_precedes(server, service))
		plan_move(plan, fault, to);
}

void late_need_of_server(struct plan *plan)
{
	EACH_STEP_FOR(job, plan, FINDING_LATE_NEED, is_early_client) {
		VEC_EACH(host, &job->activity->hosts) {
			const struct step *service = plan_target(plan, job, host);
			const struct step *server = plan_host_of(plan, job, host);

			if (server && step_precedes(job, server) &&
			    is_data_store(service, server, job))
				advance(plan, job, host, server);
		}
	}
}
