/*
 * The marker that says that the app is installed, a gate for each paused Job, and the gates'
 * rights.
 *
 * Under the wrapper, the release's namespace need not be the one that Argo CD applies to. So the
 * gates of Jobs that name a namespace name one too, and the others do not. Each such set has its
 * own ServiceAccount and marker.
 */
#include "base/escape.h"
#include "passes/objects.h"
#include "passes/passes.h"
#include "plan/names.h"

#include <inttypes.h>

struct builder {
	struct plan *plan;
	struct table *taken;
	const char *release_hash;
	const char *release_marker; /* one that stands for every chart of the release, or NULL */
	const char *marker;
	const char *user; /* NULL where the cluster picks one */
	struct sync_position marker_at;
};

struct gate_set {
	step_list *jobs;
	const char *namespace; /* NULL if they name none */
	const char *account;   /* also the name of the ConfigMap of defaults */
	const char *second_marker;
};

/* The top chart's name, from Helm's comment; or NULL. */
static const char *chart_of(struct plan *plan)
{
	ALL_STEPS(step, plan) {
		struct str template = str_of(step->resource->template), name;

		if (!str_split(&template, '/', &name) || !template.len)
			continue;

		const char *chart = arena_text(&plan->arena, name);

		if (is_dns_name(chart, LONGEST_RELEASE_NAME) && !strchr(chart, '.'))
			return chart;
		return plan_say(plan, "%08" PRIx64, str_hash(name, 0) >> 32);
	}
	return NULL;
}

/* A report needs no name to show what detect would do. */
static const char *release_of(const struct plan *plan)
{
	return plan->options.release ? plan->options.release : "release";
}

static bool is_openshift(const struct plan *plan)
{
	if (plan->options.config->is_openshift)
		return plan->options.config->is_openshift == ANSWER_YES;
	ALL_STEPS(step, plan)
		if (str_ends(str_of(step->resource->kind.group), ".openshift.io"))
			return true;
	return plan->options.is_openshift;
}

/* After every paused Job, and if it can be, before a wave that a sync would not have waited for. */
static struct sync_position find_marker_position(const struct plan *plan)
{
	long long last = plan_last_wave(plan, step_is_applied);
	long long last_job = plan_last_wave(plan, step_is_newly_held);
	long long early = last < 0 && last != NO_WAVE ? last - 1 : -1;

	if (last_job < early)
		return SYNC_WAVE(early);
	/* Not the next wave: a tracked marker was there, and Argo CD would mix the two up. */
	if (plan_has_only_detect_after_wave_0(plan))
		return SYNC_WAVE(last + 2);
	return (struct sync_position){ PHASE_POST, 0 };
}

static void add_marker(const struct builder *b, const char *name, const char *namespace)
{
	OBJECT_ADD(b->plan, marker_yaml, b->plan->steps.items[0], b->marker_at.wave,
		   { "name", .text = name }, { "namespace", .text = namespace },
		   { "phase", .yaml = b->marker_at.phase == PHASE_POST ? "PostSync" : "Sync" });
}

/* The next wave records that an install Job is done, so that a retry does not run it again. */
static const char *add_done(const struct builder *b, const struct gate_set *set,
			    const struct step *job)
{
	const char *name = names_derive(b->plan, b->taken, step_name(job),
					plan_say(b->plan, "done-%s", b->release_hash));

	OBJECT_ADD(b->plan, done_yaml, job, job->place.at.wave + 1, { "name", .text = name },
		   { "namespace", .text = set->namespace });
	return name;
}

static void add_pull_secret(struct buf *list, struct table *seen, const char *name)
{
	if (!table_add(seen, text_key(str_of(name))))
		return;
	buf_puts(list, list->len ? ", {name: " : "{name: ");
	escape_quoted(list, str_of(name));
	buf_putc(list, '}');
}

/* Kubernetes gives a pod those of its ServiceAccount only if it has none of its own. */
static const char *pull_secrets_of(struct plan *plan, const struct step *job, bool shares_namespace)
{
	struct table *seen = plan_table(plan);
	struct buf list = { 0 };

	VEC_EACH(name, &plan->options.config->gate_pull_secrets)
		add_pull_secret(&list, seen, *name);
	if (!shares_namespace)
		return arena_take(&plan->arena, &list);
	VEC_EACH(name, &job->resource->pod->pull_secrets)
		add_pull_secret(&list, seen, *name);
	EACH_LINK(link, job, LINK_NEEDS) {
		const struct step *account = link_needs(link, &KIND_SERVICE_ACCOUNT)
						     ? plan_target(plan, job, link)
						     : NULL;

		if (account && !job->resource->pod->pull_secrets.len)
			EACH_LINK(secret, account, LINK_NEEDS)
				add_pull_secret(&list, seen, secret->name);
	}
	return arena_take(&plan->arena, &list);
}

static void add_gate(const struct builder *b, const struct gate_set *set, const struct step *job)
{
	struct plan *plan = b->plan;
	bool is_for_install = job->hook.events & ON_INSTALL;
	bool is_at_home = same_text(job->resource->namespace, set->namespace);
	const char *name = names_derive(plan, b->taken, step_name(job),
					plan_say(plan, "gate-%s", b->release_hash));
	const char *done = is_for_install ? add_done(b, set, job) : NULL;
	struct buf arguments = { 0 };

	escape_quoted(&arguments, str_of(step_name(job)));
	if (!is_at_home) {
		buf_puts(&arguments, ", --namespace, ");
		escape_quoted(&arguments, str_of(job->namespace));
	}
	OBJECT_ADD(plan, gate_yaml, job, job->place.at.wave, { "name", .text = name },
		   { "namespace", .text = set->namespace }, { "account", .text = set->account },
		   { "user", .yaml = b->user },
		   { "scheduling", .yaml = job->resource->pod->scheduling },
		   { "pull_secrets", .yaml = pull_secrets_of(plan, job, is_at_home) },
		   { "image", .text = plan->options.config->gate_image },
		   { "job", .yaml = arena_take(&plan->arena, &arguments) },
		   { "patch", .text = is_for_install ? "$(install)" : "$(upgrade)" },
		   { "done", .text = done }, { "release_marker", .text = b->release_marker },
		   { "marker", .text = b->marker },
		   { "second_marker", .text = set->second_marker });
}

static int by_namespace(const struct step *a, const struct step *b)
{
	int order = strcmp(a->namespace, b->namespace);

	return order ? order : step_compare(a, b);
}

/* One role for each namespace that has paused Jobs. */
static void add_rights(const struct builder *b, const struct gate_set *set)
{
	const struct step *first = set->jobs->items[0];
	struct slot name = { "name", .text = set->account },
		    home = { "namespace", .text = set->namespace };
	long long wave = first->place.at.wave;
	struct buf names = { 0 };

	OBJECT_ADD(b->plan, account_yaml, first, wave, name, home);
	OBJECT_ADD(b->plan, defaults_yaml, first, wave, name, home);
	steps_sort(set->jobs, by_namespace);
	for (size_t i = 0; i < set->jobs->len; i++) {
		const struct step *job = set->jobs->items[i];
		struct slot namespace = { "namespace", .text = job->resource->namespace };

		if (names.len)
			buf_puts(&names, ", ");
		escape_quoted(&names, str_of(step_name(job)));
		if (i + 1 < set->jobs->len &&
		    same_text(job->namespace, set->jobs->items[i + 1]->namespace))
			continue;

		const char *jobs = arena_take(&b->plan->arena, &names);

		OBJECT_ADD(b->plan, role_yaml, first, wave, name, namespace,
			   { "jobs", .yaml = jobs });
		OBJECT_ADD(b->plan, binding_yaml, first, wave, name, namespace,
			   { "home", .text = set->namespace });
	}
}

static void add_set(const struct builder *b, struct gate_set set)
{
	uint64_t hash = 0;

	if (!set.jobs->len)
		return;
	/* Another chart of the app may have the same release's name, but never the same Jobs. */
	EACH_IN(job, set.jobs)
		hash = str_hash(str_of(step_name(job)),
				str_hash(str_of(job->resource->namespace), hash));
	set.account = names_derive_long(b->plan, b->taken, release_of(b->plan),
					plan_say(b->plan, "hook2wave-gate-%08" PRIx64, hash >> 32));
	EACH_IN(job, set.jobs)
		add_gate(b, &set, job);
	add_rights(b, &set);
}

static void add_markers(struct builder *b, const struct gate_set *unnamed, struct gate_set *named)
{
	struct plan *plan = b->plan;
	const char *chart = chart_of(plan);

	ALL_STEPS(step, plan)
		if (step_has_own_role(step, "marker") && !b->marker)
			b->marker = step->resource->name;
	if (b->marker)
		return;
	b->marker = names_derive_long(plan, b->taken, release_of(plan), MARKER_SUFFIX);
	if (chart) {
		b->release_marker = b->marker;
		b->marker = names_derive_long(plan, b->taken, b->marker, chart);
	}
	add_marker(b, b->marker, named->jobs->len && !unnamed->jobs->len ? named->namespace : NULL);
	if (named->jobs->len && unnamed->jobs->len) {
		named->second_marker = names_derive_long(plan, b->taken, b->marker, "ns");
		add_marker(b, named->second_marker, named->namespace);
	}
}

void gates(struct plan *plan)
{
	static const struct remedy pass_namespace = {
		BY_HELP_ALONE, .help = "pass --namespace with the app's own"
	};

	if (!plan_holds_jobs(plan) || !plan_has_output(plan))
		return;

	struct builder b = { plan, names_taken(plan), .user = is_openshift(plan) ? NULL : "65532",
			     find_marker_position(plan) };
	struct gate_set unnamed = { .jobs = plan_list(plan) };
	struct gate_set named = { plan_list(plan), .namespace = plan_home_namespace(plan) };

	EACH_STEP(job, plan, step_is_newly_held)
		VEC_PUSH(job->resource->namespace ? named.jobs : unnamed.jobs, job);
	if (named.jobs->len && !named.namespace)
		PLAN_REPORT(plan, FINDING_HELD_TASK, named.jobs->items[0], .harm = HARM_CERTAIN,
			    .remedy = pass_namespace,
			    .text = "the release has several namespaces, and its gate needs to "
				    "know which is the app's own");
	/* Another release in the namespace may have a Job whose name ends as a gate's would. */
	b.release_hash = plan_say(plan, "%04" PRIx64, str_hash(str_of(release_of(plan)), 0) >> 48);
	add_markers(&b, &unnamed, &named);
	add_set(&b, unnamed);
	add_set(&b, named);
}
