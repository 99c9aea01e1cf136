/* What the manifests set, each sync writes again, even if something else owns it. */
#include "passes/passes.h"

static bool sets_replicas(const struct step *step)
{
	return step_is_tracked(step) && step->resource->drift &&
	       step->resource->drift->replicas != NO_COUNT;
}

static bool is_autoscaler(const struct step *step)
{
	return step_is_applied(step) && step->resource->row->scales;
}

static void report_replicas(struct plan *plan, const struct step *workload,
			    const struct step *autoscaler)
{
	const struct drift *range = autoscaler->resource->drift;
	struct fault fault = { FINDING_OWNED_FIELD, workload, autoscaler,
			       .remedy = { BY_IGNORING_FIELDS("/spec/replicas") },
			       .manager = FIELDS_OF_CONTROLLERS };
	int replicas = workload->resource->drift->replicas;

	/* An autoscaler leaves a workload at zero alone. */
	if (replicas && (replicas < range->fewest || replicas > range->most)) {
		fault.text = plan_say(plan,
				      "its replicas, %d, are outside the range of %s/%s, so it "
				      "never stays Synced",
				      replicas, STEP_ARG(autoscaler));
	} else {
		fault.harm = HARM_POSSIBLE;
		fault.text =
			plan_say(plan, "%s/%s scales it, and each sync sets it back to %d replicas",
				 STEP_ARG(autoscaler), replicas);
	}
	plan_report(plan, fault);
}

static void check_replicas(struct plan *plan)
{
	const struct earliest *workloads = plan_objects(plan, sets_replicas);

	EACH_STEP(autoscaler, plan, is_autoscaler) {
		EACH_LINK(link, autoscaler, LINK_SERVED_BY) {
			const struct step *workload = earliest_target(workloads, link, autoscaler);

			if (workload)
				report_replicas(plan, workload, autoscaler);
		}
	}
}

static bool has_placeholder(const struct step *step)
{
	return step_is_tracked(step) && step->resource->drift && step->resource->drift->filled_in;
}

static bool has_open_webhook(const struct step *step)
{
	VEC_EACH(webhook, &step->resource->details->webhooks)
		if (webhook->ignores_failure)
			return step_is_tracked(step);
	return false;
}

/* A server that may update its own webhook often closes it once it is ready. */
static void check_failure_policy(struct plan *plan, const struct table *writers,
				 const struct step *step)
{
	const struct details *details = step->resource->details;
	struct fault fault = { FINDING_OWNED_FIELD, step, .harm = HARM_POSSIBLE,
			       .manager = FIELDS_OF_OTHERS };
	struct buf pointers = { 0 };

	VEC_EACH(webhook, &details->webhooks) {
		const struct step *server = plan_webhook_server(plan, step, webhook);

		if (!webhook->ignores_failure || !server ||
		    !activity_writes_webhooks(writers, server, step))
			continue;
		fault.other = server;
		buf_join_printf(&pointers, "\n", "%s/failurePolicy", webhook->path);
	}
	if (!fault.other)
		return;
	fault.remedy = (struct remedy){
		BY_IGNORING_FIELDS(arena_take(&plan->arena, &pointers)), .is_optional = true,
		.help = "if the app shows OutOfSync in that field, add to the Application"
	};
	fault.text = plan_say(plan,
			      "%s/%s may set its failurePolicy to Fail, and self-heal would then "
			      "open the webhook again",
			      STEP_ARG(fault.other));
	plan_report(plan, fault);
}

void owned_field(struct plan *plan)
{
	const struct table *writers = NULL;

	check_replicas(plan);
	EACH_STEP(step, plan, has_open_webhook) {
		if (!writers)
			writers = activity_webhook_writers(plan);
		if (!step->is_written_by_job)
			check_failure_policy(plan, writers, step);
	}
	EACH_STEP(step, plan, has_placeholder) {
		const struct drift *drift = step->resource->drift;

		if (!step->is_written_by_job)
			PLAN_REPORT(plan, FINDING_OWNED_FIELD, step, .harm = HARM_POSSIBLE,
				    .remedy = { BY_IGNORING_FIELDS(drift->filled_in) },
				    .manager = FIELDS_OF_OTHERS,
				    .text = plan_say(plan, "%s, and each sync undoes that",
						     drift->filler));
	}
}
