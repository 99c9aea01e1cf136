/* Argo CD deletes a hook before each sync creates it again, whatever depends on it meanwhile. */
#include "passes/passes.h"
#include "plan/classify.h"

static bool is_lasting_helm_hook(const struct step *step)
{
	return step_is_applied(step) && step->hook.role == ROLE_LASTING &&
	       step->place.mode == OUTPUT_AS_IS && step_is_deleted_by_sync(step);
}

static bool is_argo_hook_object(const struct step *step)
{
	if (!step_is_applied_hook(step) || step->hook.role != ROLE_ARGO_HOOK ||
	    !step_is_deleted_by_sync(step))
		return false;
	return !step->resource->is_task && !resource_value(step->resource, OWN_ROLE);
}

/* It is there between syncs. */
static bool keeps_running(const struct step *step)
{
	if (!step_is_applied(step) || step->resource->is_task || step->resource->row->is_passive)
		return false;
	return step_is_tracked(step) || !(step->hook.policies & ON_SUCCESS);
}

/* A binding is in use, with its role, if it gives rights to a ServiceAccount that is. */
static void add_rights(struct plan *plan, const struct step **users)
{
	struct earliest *accounts = plan_index(plan);

	EACH_STEP(user, plan, keeps_running)
		EACH_LINK(link, user, LINK_NEEDS)
			if (link_needs(link, &KIND_SERVICE_ACCOUNT))
				earliest_add(accounts, text_key(str_of(link->name)), user);
	ALL_STEPS(binding, plan) {
		EACH_LINK(link, binding, LINK_GRANTS)
			users[binding->index] = earlier_step(
				users[binding->index],
				earliest_find(accounts, text_key(str_of(link->name)), binding));
		if (binding->resource->row->content != CONTENT_SUBJECTS)
			continue;
		EACH_LINK(link, binding, LINK_NEEDS) {
			const struct step *role = plan_target(plan, binding, link);

			if (role && users[binding->index])
				users[role->index] = users[binding->index];
		}
	}
}

static const char *loss_of(struct plan *plan, const struct step *hook, const struct step *user)
{
	if (user)
		return plan_say(plan, "although %s/%s depends on it", STEP_ARG(user));
	if (hook->resource->row->loss)
		return plan_say(plan, "and %s", hook->resource->row->loss);
	if (hook->resource->row->is_passive)
		return NULL;
	return hook->resource->pod ? "with its pods" : "with whatever was made from it";
}

static void report_helm_hook(struct plan *plan, const struct step *hook, const struct step *user)
{
	const char *loss = loss_of(plan, hook, user);
	struct fault fault = { FINDING_DELETED_ON_EVERY_SYNC, hook, .is_harmless = !loss };

	fault.text = plan_say(plan, "Argo CD takes it for a hook, so each sync deletes it, %s",
			      loss ? loss : "and self-heal never restores it");
	plan_report_unconverted(plan, fault);
}

/* What a Job fills in on each sync is a hook for that very reason. */
static const struct table *names_that_jobs_may_write(struct plan *plan)
{
	struct table *names = plan_table(plan);

	EACH_STEP(job, plan, step_is_running_task)
		if (job->activity->rights.any_name || job->activity->rights.named.len)
			VEC_EACH(name, &job->activity->commands.tokens)
				table_add(names, number_key(*name));
	return names;
}

static bool has_to_last(struct plan *plan, const struct step *hook, const struct step *user)
{
	if (user)
		return true;
	if (!keeps_running(hook))
		return false;
	if (step_is(hook, KIND_SERVICE))
		return plan_server_of(plan, hook);
	return hook->resource->pod || hook->resource->row->loss;
}

/* The chart chose this, usually to get it ahead of a PreSync Job. */
static void report_argo_hooks(struct plan *plan, const step_list *hooks, const struct step **users)
{
	const struct table *written = names_that_jobs_may_write(plan);
	const struct remedy_part *jobs = plan_pre_sync_jobs(plan);

	EACH_IN(hook, hooks) {
		const struct step *user = users[hook->index];
		struct fault fault = { FINDING_DELETED_ON_EVERY_SYNC, hook,
				       .remedy = { BY_RULE("hooks: convert"),
						   .help = "make it a tracked resource" } };
		bool is_filled = hook->resource->row->content == CONTENT_DATA &&
				 table_has(written, name_token_key(hook->resource->name));

		/* One that comes after its user is a matter for late-need. */
		if (user && step_precedes(user, hook))
			continue;
		if (is_filled || !has_to_last(plan, hook, user))
			continue;
		if (jobs && hook->place.at.phase == PHASE_PRE)
			fault.remedy =
				(struct remedy){ BY_LEAVING_PRE_SYNC(jobs),
						 .help = "make it a tracked resource, and run the "
							 "PreSync Jobs in early waves after it" };
		fault.text = plan_say(
			plan, "the chart makes it an Argo CD hook, so each sync deletes it, %s",
			loss_of(plan, hook, user));
		plan_report(plan, fault);
	}
}

void deleted_on_every_sync(struct plan *plan)
{
	const step_list *of_helm = plan_steps(plan, is_lasting_helm_hook);
	const step_list *of_argo = plan_steps(plan, is_argo_hook_object);

	if (!of_helm->len && !of_argo->len)
		return;

	const struct step **users = plan_first_users(plan, keeps_running);

	add_rights(plan, users);
	EACH_IN(hook, of_helm)
		report_helm_hook(plan, hook, users[hook->index]);
	report_argo_hooks(plan, of_argo, users);
}

/* A post-renderer leaves such a hook to Helm, and Argo CD may get that output after all. */
void deleted_on_every_sync_after_helm(struct plan *plan, const struct step *step)
{
	static const struct remedy convert = {
		BY_RULE("hooks: convert"),
		.help = "if Argo CD is to apply this output, pass --engine=argocd, or make it an "
			"ordinary resource"
	};

	if (step->place.is_hook && (step->hook.role == ROLE_LASTING || classify_is_mirrored(step)))
		PLAN_REPORT(plan, FINDING_DELETED_ON_EVERY_SYNC, step, .harm = HARM_POSSIBLE,
			    .remedy = convert,
			    .text = "it stays a hook for Helm, so Argo CD would delete it on every "
				    "sync");
}
