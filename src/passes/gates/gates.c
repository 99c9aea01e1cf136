/* A gate for each held Job, with all that it needs; see passes/gate_set.h. */
#include "base/escape.h"
#include "passes/gate_set.h"
#include "passes/objects.h"
#include "passes/passes.h"
#include "plan/names.h"

#include <inttypes.h>

struct builder {
	struct plan *plan;
	struct table *taken;
	struct state_names names;
	struct sync_position first, first_in_sync; /* of all that the release has */
};

static bool is_openshift(const struct plan *plan)
{
	if (plan->options.config->is_openshift)
		return plan->options.config->is_openshift == ANSWER_YES;
	ALL_STEPS(step, plan)
		if (str_ends(str_of(step->resource->kind.group), ".openshift.io"))
			return true;
	return plan->options.is_openshift;
}

static const char *name_for(const struct builder *b, const struct step *job, const char *role)
{
	return names_derive(b->plan, b->taken, step_name(job),
			    plan_say(b->plan, "%s-%s", role, b->names.job_suffix));
}

/* The next wave records that an install Job is done, so that a retry does not run it again. */
static const char *add_done(const struct builder *b, const struct gate_set *set,
			    const struct step *job)
{
	const char *name = name_for(b, job, "done");

	OBJECT_ADD(b->plan, done_yaml, job, SYNC_WAVE(job->place.at.wave + 1),
		   { "name", .text = name }, { "namespace", .text = set->namespace });
	return name;
}

static const char *patch_for(const struct step *job)
{
	if (step_is_held_for_upgrade(job))
		return "$(upgrade)";
	return job->place.replaces_upgrade_run ? "$(otherwise)" : "$(install)";
}

static void add_gate(const struct builder *b, const struct gate_set *set, const struct step *job)
{
	struct plan *plan = b->plan;
	const char *name = name_for(b, job, "gate");
	const char *done = step_is_newly_held_to_run_once(job) ? add_done(b, set, job) : NULL;
	struct buf arguments = { 0 };

	escape_quoted(&arguments, str_of(step_name(job)));
	if (!same_text(job->resource->namespace, set->namespace)) {
		buf_puts(&arguments, ", --namespace, ");
		escape_quoted(&arguments, str_of(job->namespace));
	}
	rights_grant(plan, set, job->resource->namespace, KIND_JOB, "jobs", step_name(job),
		     "get, patch");
	OBJECT_ADD(plan, gate_yaml, job, job->place.at, { "name", .text = name },
		   { "namespace", .text = set->namespace }, { "account", .text = set->account },
		   { "pod", .yaml = gate_pod_lines(plan, set, job) },
		   { "container", .yaml = gate_container_lines(plan) },
		   { "job", .yaml = arena_take(&plan->arena, &arguments) },
		   { "patch", .text = patch_for(job) }, { "done", .text = done },
		   { "release_marker", .text = b->names.release_marker },
		   { "marker", .text = b->names.marker },
		   { "second_marker", .text = set->second_marker });
}

static void add_set(const struct builder *b, struct gate_set set)
{
	struct plan *plan = b->plan;
	uint64_t hash = 0;

	if (!set.jobs->len)
		return;
	/* Another chart of the app may have the same release's name, but never the same Jobs. */
	EACH_IN(job, set.jobs)
		hash = str_hash(str_of(step_name(job)),
				str_hash(str_of(job->resource->namespace), hash));
	set.account = names_derive_long(plan, b->taken, b->names.release,
					plan_say(plan, "hook2wave-gate-%08" PRIx64, hash >> 32));
	set.probe = names_derive(plan, b->taken, b->names.release,
				 plan_say(plan, "hook2wave-probe-%08" PRIx64, hash >> 32));
	set.grants = plan_vector(plan);
	set.user = is_openshift(plan) ? NULL : "65532";
	/* Nothing can move into PreSync with it. */
	set.start =
		gate_pod_has_needs(plan, &set, set.jobs->items[0]) ? b->first_in_sync : b->first;
	set.start.wave--;
	probe_add(plan, &set);
	EACH_IN(job, set.jobs)
		add_gate(b, &set, job);
	rights_add(plan, &set);
}

/* The marker has to go when the app's workloads do. */
static const char *namespace_of_app(struct plan *plan, const step_list *jobs)
{
	const char *home = plan_home_namespace(plan);

	if (home || !jobs->len)
		return home;

	step_list *signs = plan_steps(plan, step_is_sign_of_app);

	steps_sort(signs, by_name_length);
	EACH_IN(sign, signs)
		if (sign->resource->namespace)
			return sign->resource->namespace;
	return jobs->items[0]->resource->namespace;
}

void gates(struct plan *plan)
{
	if (!plan_holds_jobs(plan) || !plan_has_output(plan))
		return;

	const step_list *jobs = plan_steps(plan, step_is_newly_held);

	if (!jobs->len && plan->options.operation == OPERATION_AUTO)
		return;

	struct builder b = { plan, .names = marker_names(plan), SYNC_WAVE(0), SYNC_WAVE(0) };
	struct gate_set unnamed = { .jobs = plan_list(plan) }, named = { .jobs = plan_list(plan) };

	EACH_IN(job, jobs)
		VEC_PUSH(job->resource->namespace ? named.jobs : unnamed.jobs, job);
	named.namespace = namespace_of_app(plan, named.jobs);
	marker_add(plan, &b.names, &unnamed, &named);
	EACH_STEP(step, plan, step_is_applied) {
		if (step_is_before(step, b.first))
			b.first = step->place.at;
		if (step->place.at.phase == PHASE_SYNC && step_is_before(step, b.first_in_sync))
			b.first_in_sync = step->place.at;
	}
	b.taken = names_taken(plan);
	add_set(&b, unnamed);
	add_set(&b, named);
}
