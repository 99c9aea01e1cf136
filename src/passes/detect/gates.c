/*
 * The marker that says that the app is installed, a gate for each held Job, and the gates' rights.
 * Gates and markers are all in the app's own namespace.
 */
#include "base/escape.h"
#include "passes/objects.h"
#include "passes/passes.h"
#include "plan/names.h"

#include <inttypes.h>

struct builder {
	struct plan *plan;
	struct table *taken;
	const char *home; /* the app's namespace, or NULL if that is not known */
	const char *marker, *account, *release_hash;
	long long marker_wave;
	const step_list *in_order;
	size_t next; /* in that, the first step after the present Job's wave */
};

static const char *namespace_of(const struct builder *b, const struct step *job)
{
	return *job->namespace ? job->namespace : b->home;
}

/* NULL if it is unknown or the app's own, so that nothing needs to name it. */
static const char *foreign_namespace(const struct builder *b, const struct step *job)
{
	if (!job->resource->namespace || same_text(job->namespace, b->plan->options.namespace))
		return NULL;
	return job->namespace;
}

/* As late as it can be without making Argo CD wait for a wave that it did not wait for before. */
static long long find_marker_wave(const struct plan *plan)
{
	if (plan_last_wave(plan, step_is_applied) < 0)
		return 0;
	return plan_unawaited_wave(plan, step_is_applied);
}

/* The next wave records that an install Job is done, so that a retry does not run it again. */
static const char *add_done_marker(struct builder *b, const struct step *job)
{
	while (b->next < b->in_order->len && !step_precedes(job, b->in_order->items[b->next]))
		b->next++;

	const struct step *after = step_at(b->in_order, b->next);

	if (!after || !step_is_before(after, SYNC_WAVE(b->marker_wave)))
		return NULL;

	const char *name = names_derive(b->plan, b->taken, step_name(job),
					plan_say(b->plan, "done-%s", b->release_hash));

	OBJECT_ADD(b->plan, done_yaml, job, after->place.at.wave, { "name", .text = name });
	return name;
}

static void add_gate(struct builder *b, const struct step *job)
{
	struct plan *plan = b->plan;
	const struct pod *pod = job->resource->pod;
	bool is_for_install = job->hook.events & ON_INSTALL;
	bool shares_secrets = same_text(namespace_of(b, job), b->home);
	const char *name = names_derive(plan, b->taken, step_name(job),
					plan_say(plan, "gate-%s", b->release_hash));
	const char *done = is_for_install ? add_done_marker(b, job) : NULL;
	struct buf arguments = { 0 };

	escape_quoted(&arguments, str_of(step_name(job)));
	if (foreign_namespace(b, job)) {
		buf_puts(&arguments, ", --namespace, ");
		escape_quoted(&arguments, str_of(job->namespace));
	}
	OBJECT_ADD(plan, gate_yaml, job, job->place.at.wave, { "name", .text = name },
		   { "account", .text = b->account }, { "scheduling", .yaml = pod->scheduling },
		   { "pull_secrets", .yaml = shares_secrets ? pod->pull_secrets : NULL },
		   { "image", .text = plan->options.config->gate_image },
		   { "job", .yaml = arena_take(&plan->arena, &arguments) },
		   { "first_patch", .yaml = is_for_install ? PATCH_TO_RUN : PATCH_TO_SKIP },
		   { "done", .text = done }, { "marker", .text = b->marker },
		   { "operation", .yaml = is_for_install ? "install" : "upgrade" });
}

static int by_namespace(const struct step *a, const struct step *b)
{
	int order = strcmp(a->namespace, b->namespace);

	return order ? order : step_compare(a, b);
}

static void add_role(struct builder *b, const char *namespace, const char *jobs,
		     const struct step *first)
{
	long long wave = first->place.at.wave;

	OBJECT_ADD(b->plan, role_yaml, first, wave, { "name", .text = b->account },
		   { "namespace", .text = namespace }, { "jobs", .yaml = jobs });
	OBJECT_ADD(b->plan, binding_yaml, first, wave, { "name", .text = b->account },
		   { "namespace", .text = namespace },
		   { "home", .text = namespace ? b->home : NULL });
}

/* One role for each namespace that has held Jobs. */
static void add_rights(struct builder *b, step_list *jobs)
{
	static const struct remedy pass_namespace = {
		BY_HELP_ALONE, .help = "pass --namespace with the app's own"
	};
	const struct step *first = jobs->items[0];
	struct buf names = { 0 };

	OBJECT_ADD(b->plan, account_yaml, first, first->place.at.wave,
		   { "name", .text = b->account });
	steps_sort(jobs, by_namespace);
	for (size_t i = 0; i < jobs->len; i++) {
		const struct step *job = jobs->items[i], *next = step_at(jobs, i + 1);

		if (names.len)
			buf_puts(&names, ", ");
		escape_quoted(&names, str_of(step_name(job)));
		if (!b->home && foreign_namespace(b, job))
			PLAN_REPORT(b->plan, FINDING_HELD_TASK, job, .harm = HARM_CERTAIN,
				    .remedy = pass_namespace,
				    .text = "the release has several namespaces, and its gate "
					    "needs to know which is the app's own");
		if (!next || !same_text(namespace_of(b, job), namespace_of(b, next)))
			add_role(b, foreign_namespace(b, job), arena_take(&b->plan->arena, &names),
				 first);
	}
}

void gates(struct plan *plan)
{
	if (!plan_holds_jobs(plan) || !plan_has_output(plan))
		return;

	const char *release = plan->options.release;
	step_list *jobs = plan_steps(plan, step_is_newly_held);
	struct builder b = { plan, names_taken(plan), plan_home_namespace(plan),
			     .marker_wave = find_marker_wave(plan),
			     plan_steps(plan, step_is_applied) };

	/* Another release in the namespace may have a Job whose name ends as a gate's would. */
	b.release_hash = plan_say(plan, "%04" PRIx64, str_hash(str_of(release), 0) >> 48);
	b.account = names_derive_long(plan, b.taken, release, "hook2wave-gate");
	ALL_STEPS(step, plan)
		if (step_has_own_role(step, "marker"))
			b.marker = step->resource->name;
	if (!b.marker) {
		b.marker = names_derive_long(plan, b.taken, release, "hook2wave-installed");
		OBJECT_ADD(plan, marker_yaml, plan->steps.items[0], b.marker_wave,
			   { "name", .text = b.marker });
	}
	EACH_IN(job, jobs)
		add_gate(&b, job);
	if (jobs->len)
		add_rights(&b, jobs);
}
