/* Argo CD renders each sync as an install, so .Release.IsUpgrade is never true. */
#include "run/steps.h"

static void report_never_deployed(struct plan *plan, const struct step *step)
{
	PLAN_REPORT(plan, FINDING_UPGRADE_FLAG, .at.file = run_template_of(plan, step),
		    .is_harmless = !step->resource->is_task,
		    .text = plan_say(plan,
				     "%s/%s is rendered only if .Release.IsUpgrade, which is never "
				     "so under Argo CD",
				     STEP_ARG(step)));
}

/* What is said of any such Job would have it run again, which this one must not. */
static void withdraw_immutable_job(struct plan *plan, const struct step *job)
{
	size_t kept = 0;

	VEC_EACH(finding, &plan->findings)
		if (finding->step != job || finding->id != FINDING_IMMUTABLE_JOB)
			plan->findings.items[kept++] = *finding;
	plan->findings.len = kept;
}

static void report_always_deployed(struct plan *plan, const struct step *step)
{
	struct fault fault = { FINDING_UPGRADE_FLAG, step, .harm = HARM_POSSIBLE,
			       .text = "it is rendered only if .Release.IsInstall, which is always "
				       "so under Argo CD, so it outlasts the install" };

	if (step_is_tracked_job(step) && !step_has_sync_option(step, "Force=true") &&
	    !step_new_name(step)) {
		withdraw_immutable_job(plan, step);
		fault = (struct fault){
			FINDING_IMMUTABLE_JOB, step,
			.text = "it is rendered only if .Release.IsInstall, which is always so "
				"under "
				"Argo CD, so a change to its pod fails the sync",
			.remedy = { BY_IGNORING_FIELDS("/spec/template"),
				    .help = "to have it run once and never be updated, add to the "
					    "Application" }
		};
	} else if (step->resource->is_task && step->hook.events & (PRE_UPGRADE | POST_UPGRADE)) {
		fault.harm = HARM_LIKELY;
		fault.text = "it is rendered only if .Release.IsInstall, which is always so under "
			     "Argo CD, so it also runs at each upgrade";
	}
	plan_report(plan, fault);
}

void upgrade_flag(struct run *run, request_list requests, const struct contrast *contrast)
{
	struct plan *plan = &run->release.plan;

	(void)requests;
	VEC_EACH(unpaired, &contrast->unpaired)
		(unpaired->is_in_second ? report_never_deployed
					: report_always_deployed)(plan, unpaired->step);
	VEC_EACH(difference, &contrast->differences)
		PLAN_REPORT(plan, FINDING_UPGRADE_FLAG, difference->step, .is_harmless = true,
			    .harm = difference->step->resource->is_task ? HARM_LIKELY
									: HARM_POSSIBLE,
			    .text = plan_say(plan,
					     "%s differs if .Release.IsUpgrade, but under Argo CD "
					     "each upgrade gets the value of an install",
					     difference->named));
}
