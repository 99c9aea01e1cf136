/* Kubernetes labels a Job's template, and an apply that would clear those labels is refused. */
#include "passes/passes.h"

static void check_server_side(struct plan *plan, const struct step *job, enum job_labels labels)
{
	/* The dry run fails before any difference is ignored. */
	if (labels == JOB_LABELS_NULL || labels == JOB_LABELS_EMPTY)
		PLAN_REPORT(plan, FINDING_EMPTY_JOB_LABELS, job,
			    .remedy = { BY_HELP_ALONE,
					.help = "give its pods a label in the chart's values" },
			    .text = "its pod template has empty labels, so once it exists, "
				    "server-side diff ends in a ComparisonError");
}

static void check_client_side(struct plan *plan, const struct step *job, enum job_labels labels)
{
	struct fault fault = {
		FINDING_EMPTY_JOB_LABELS, job,
		.text = "its pod template has null in place of labels, so each later "
			"sync fails on it, or runs it again under Force=true"
	};

	if (labels == JOB_LABELS_NULL)
		fault.remedy =
			(struct remedy){ BY_IGNORING_FIELDS("/spec/template/metadata/labels") };
	else if (labels == JOB_METADATA_NULL && !job->rules->last[RULE_POD_ANNOTATIONS])
		fault.remedy = (struct remedy){ BY_IGNORING_FIELDS("/spec/template/metadata") };
	else
		return;
	plan_report(plan, fault);
}

void empty_job_labels(struct plan *plan, const struct step *step)
{
	const struct drift *drift = step->resource->drift;

	if (!drift || !step_is_tracked_job(step))
		return;
	if (app_settings_diffs_on_server(plan_app(plan), plan->options.config))
		check_server_side(plan, step, drift->job_labels);
	else
		check_client_side(plan, step, drift->job_labels);
}
