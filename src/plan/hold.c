#include "plan/hold.h"

#include "plan/lookup.h"
#include "plan/names.h"
#include "plan/writable.h"

/* A claim that no pod mounts may stay Pending, and hang the sync that has made it. */
static bool leaves_claim_pending(struct plan *plan, const struct step *job, unsigned events)
{
	EACH_LINK(link, job, LINK_NEEDS) {
		const struct step *claim = plan_target(plan, job, link);

		if (!claim || claim->resource->health != HEALTH_CONSUMER ||
		    !step_was_helm_hook(claim))
			continue;
		if (claim->place.is_hook ||
		    !(events & ON_INSTALL || claim->hook.events & ON_INSTALL))
			return true;
	}
	return false;
}

const char *hold_obstacle(struct plan *plan, const struct step *job, unsigned events)
{
	if (rules_choice(job->rules, RULE_RUN) == RUN_EVERY_SYNC)
		return "a rule says so";
	if ((events & PRE_EVENTS && events & POST_EVENTS) || events & DELETE_EVENTS)
		return "one hook cannot be skipped in only one of its two runs";
	if (!job->resource->runs_one_pod)
		return "only a Job that runs one pod can be skipped";
	if (job->place.mode != OUTPUT_SYNC_HOOK || job->place.at.phase != PHASE_SYNC)
		return "only a hook in the Sync phase can be skipped";
	if (job->refills_hook)
		return "it fills a hook that each sync makes anew";
	if (leaves_claim_pending(plan, job, events))
		return "if it were skipped, the claim that comes with it might stay Pending";
	if (events & ON_INSTALL && plan_counts_pods_of(plan, job))
		return "a workload waits for its pod to succeed, and a skipped Job has none";
	/* Whoever asks for detect has been told to mark a running app. */
	if (events & ON_UPGRADE && plan->options.operation == OPERATION_AUTO &&
	    !plan_has_sign_for(plan, job))
		return "the release has no Service or workload by which to tell a running app";
	return NULL;
}

void hold_job(struct plan *plan, const struct step *job)
{
	bool is_for_install = job->hook.events & ON_INSTALL;
	const char *obstacle = hold_obstacle(plan, job, job->hook.events);
	struct fault fault = { FINDING_HELD_TASK, job,
			       .corrected = is_for_install ? "it runs on the first sync only"
							   : "it runs on later syncs only" };

	if (rules_choice(job->rules, RULE_RUN) == RUN_EVERY_SYNC)
		return;
	if (obstacle) {
		bool is_asked_for = rules_hooks(job->rules) == HOOKS_KEEP;

		PLAN_REPORT(plan, FINDING_HELD_TASK, job,
			    .harm = is_asked_for ? HARM_POSSIBLE : HARM_LIKELY,
			    .text = plan_say(plan, "Helm runs it only at %s: %s",
					     is_for_install
						     ? "install, but it runs on every sync"
						     : "upgrades, but the first sync runs it too",
					     obstacle));
		return;
	}
	/* Only an Indexed Job lets its completions be changed. */
	writable(job)->place.is_held = PLAN_EDIT(
		plan, fault,
		{ EDIT_TEXT, ANNOTATIONS, HELD_FOR, is_for_install ? "install" : "upgrade" },
		{ EDIT_TEXT, "spec", "completionMode", "Indexed" },
		{ EDIT_JSON, "spec", "completions", "1" },
		{ EDIT_JSON, "spec", "parallelism", "0" });
}

bool hold_fits_name(const struct step *job)
{
	const char *name = step_name(job);

	return (!job->resource->has_generated_name || step_new_name(job)) &&
	       strlen(name) <= LONGEST_INDEXED_NAME && !strchr(name, '.');
}

const struct step *hold_as_two_runs(struct plan *plan, struct table *taken, const struct step *job)
{
	unsigned events = job->hook.events;
	const char *name = step_name(job);

	if (!plan_holds_jobs(plan) || !plan_can_move(plan, job) || job->hook.role != ROLE_TASK ||
	    !(events & ON_INSTALL && events & ON_UPGRADE) ||
	    step_disables(job, FINDING_HELD_TASK) ||
	    hold_obstacle(plan, job, events & ~(unsigned)ON_INSTALL))
		return NULL;

	const struct step *upgrade_run = plan_add_copy(plan, job);

	writable(upgrade_run)->hook.events &= ON_UPGRADE;
	writable(job)->hook.events &= ON_INSTALL;
	writable(job)->place.replaces_upgrade_run = true;
	hold_job(plan, job);
	hold_job(plan, upgrade_run);
	names_give(plan, upgrade_run, names_derive(plan, taken, name, "upgrade"));
	if (job->place.is_held && !hold_fits_name(job))
		names_give(plan, job, names_derive(plan, taken, name, "install"));
	return upgrade_run;
}
