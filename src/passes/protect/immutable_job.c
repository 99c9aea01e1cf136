/* A Job's pod cannot be updated, and a Job that is no hook is never deleted to make way. */
#include "evidence/guess.h"
#include "passes/passes.h"

struct neighbours {
	struct table *numbered; /* the names of Jobs that end in another digit than 1, without it */
	struct table *named;	/* what Jobs name, and do not wait for */
};

static struct key stem_key(const struct step *job)
{
	struct str name = str_of(job->resource->name);

	return text_key(str_slice(name, 0, name.len ? name.len - 1 : 0));
}

static struct neighbours neighbours_of(struct plan *plan)
{
	struct neighbours all = { plan_table(plan), plan_table(plan) };

	EACH_STEP(job, plan, step_is_running_task) {
		if (!str_ends(str_of(job->resource->name), "1"))
			table_add(all.numbered, stem_key(job));
		if (job->activity && job->place.is_hook && !activity_shows(job, SIGN_WAITS))
			VEC_EACH(token, &job->activity->commands.tokens)
				table_add(all.named, number_key(*token));
	}
	return all;
}

/* Under Helm each upgrade runs it anew, so it is safe to run when it changes. */
static void recreate(struct plan *plan, const struct step *job)
{
	struct fault fault = {
		FINDING_IMMUTABLE_JOB, job,
		.text = "a change to its pod fails the sync, because its name stays the same: "
			"under "
			"Argo CD a release's revision is always 1",
		.corrected =
			"it gets Force=true, and so runs anew when its pod changes: under Argo "
			"CD the revision in its name is always 1"
	};

	if (step_can_take_force(job))
		PLAN_EDIT(plan, fault, RECREATE_ON_REFUSAL);
	else
		plan_report(plan, fault);
}

/* It may be renamed with each version, or be gone by then: a hook may clean it up. */
static bool will_be_updated(const struct plan *plan, const struct step *job, struct neighbours all)
{
	return plan_app(plan)->name && job->resource->ttl == NO_TTL &&
	       !guess_may_hold_version(str_of(job->resource->name)) &&
	       !table_has(all.named, name_token_key(job->resource->name));
}

static void check_fixed_name(struct plan *plan, const struct step *job, struct neighbours all)
{
	const struct app_settings *app = plan_app(plan);

	if (app->respects_ignored && app_settings_ignores(app, job, str_of("/spec/template")))
		return;
	if (guess_ends_in_revision(str_of(job->resource->name)) &&
	    !table_has(all.numbered, stem_key(job)))
		recreate(plan, job);
	else
		PLAN_REPORT(plan, FINDING_IMMUTABLE_JOB, job,
			    .harm = job->hook.role != ROLE_ORDINARY ||
						    will_be_updated(plan, job, all)
					    ? HARM_LIKELY
					    : HARM_POSSIBLE,
			    .text = "it runs once, since it is no hook, and a change to its pod "
				    "fails the sync");
}

void immutable_job(struct plan *plan)
{
	static const struct remedy delete_it = {
		BY_HELP_ALONE, .help = "delete the failed Job before you retry the sync"
	};
	const step_list *jobs = plan_steps(plan, step_is_tracked_job);

	if (!jobs->len)
		return;

	struct neighbours all = neighbours_of(plan);

	EACH_IN(job, jobs) {
		if (!step_has_sync_option(job, "Force=true") && !step_new_name(job))
			check_fixed_name(plan, job, all);
		if (rules_choice(job->rules, RULE_RUN) == RUN_ON_CHANGE && step_new_name(job))
			PLAN_REPORT(plan, FINDING_IMMUTABLE_JOB, job, .harm = HARM_POSSIBLE,
				    .remedy = delete_it,
				    .text = "it runs once for each change, so no retry runs it "
					    "again after a failure");
	}
}
