/*
 * The operation detect: the marker that says that the app is installed, a gate for each held
 * Job, and the gates' rights. Gates and markers are all in the app's own namespace.
 */
#include "base/escape.h"
#include "k8s/gate.h"
#include "passes/passes.h"
#include "plan/names.h"

#include <inttypes.h>

static const struct remedy pass_namespace = { "pass --namespace with the app's own",
					      .type = REMEDY_NONE };

/* A marker under another name would not be found, and the install tasks would run again. */
static const struct remedy pass_release = {
	"if the app is running already, pass --release NAME to get the command that marks it",
	.type = REMEDY_NONE
};

struct builder {
	struct plan *plan;
	struct table taken;
	struct buf text;
	const char *home; /* the app's namespace, or NULL if that is not known */
	const char *marker, *account, *release_hash;
	int64_t marker_wave;
	step_list in_order;
	size_t next; /* in that, the first step after the present task's wave */
};

static bool lacks_gate(const struct step *step)
{
	return step_is_applied(step) && step->place.is_held && step->hook.role == ROLE_TASK;
}

static struct step *add(struct builder *b, struct position at)
{
	return plan_add_document(b->plan, arena_take(&b->plan->arena, &b->text), at);
}

/* Without --namespace, the only one that the release names. A wrong guess only denies the gate. */
static const char *find_home(const struct plan *plan)
{
	const char *only = NULL;

	if (plan->options.namespace)
		return plan->options.namespace;
	VEC_EACH(step, &plan->steps) {
		if (*(*step)->namespace && only && !same_text(only, (*step)->namespace))
			return NULL;
		only = *(*step)->namespace ? (*step)->namespace : only;
	}
	return only;
}

static const char *namespace_of(const struct builder *b, const struct step *task)
{
	return *task->namespace ? task->namespace : b->home;
}

/* It is unknown or the app's own, so nothing needs to name it. */
static bool is_at_home(const struct builder *b, const struct step *task)
{
	return !task->resource->namespace || same_text(task->namespace, b->plan->options.namespace);
}

/* As late as it can be without making Argo CD wait for a wave that it did not wait for before. */
static int64_t find_marker_wave(const struct plan *plan)
{
	return plan_last_wave(plan, step_is_applied) < 0
		       ? 0
		       : plan_unawaited_wave(plan, step_is_applied);
}

/* The next wave records that an install task is done, so that a retry does not run it again. */
static const char *add_done_marker(struct builder *b, const struct step *task)
{
	while (b->next < b->in_order.len && !step_precedes(task, b->in_order.items[b->next]))
		b->next++;
	if (b->next == b->in_order.len ||
	    sync_position_compare(b->in_order.items[b->next]->place.at,
				  SYNC_WAVE(b->marker_wave)) >= 0)
		return NULL;

	const char *name = names_derive(b->plan, &b->taken, step_name(task),
					arena_printf(&b->plan->arena, "done-%s", b->release_hash));

	gate_write_marker(&b->text, name, true, b->in_order.items[b->next]->place.at.wave);
	add(b, task->resource->at)->place.writes_wave = true;
	return name;
}

static void add_gate(struct builder *b, const struct step *task)
{
	struct arena *arena = &b->plan->arena;
	const struct pod *pod = task->resource->pod;
	bool is_for_install = task->hook.events & ON_INSTALL,
	     has_own_secrets = !same_text(namespace_of(b, task), b->home);
	struct gate gate = { names_derive(b->plan, &b->taken, step_name(task),
					  arena_printf(arena, "gate-%s", b->release_hash)),
			     b->account,
			     b->plan->options.config->gate_image,
			     step_name(task),
			     is_at_home(b, task) ? NULL : task->namespace,
			     b->marker,
			     is_for_install ? add_done_marker(b, task) : NULL,
			     arena_printf(arena, "%s%s", pod->scheduling,
					  has_own_secrets ? "" : pod->pull_secrets),
			     is_for_install,
			     task->place.at.wave };

	gate_write_job(&b->text, &gate);
	/* So that its pull secrets and its PriorityClass come ahead with it. */
	add(b, task->resource->at)->place.stands_for_hook = true;
}

static int by_namespace(const void *left, const void *right)
{
	const struct step *a = *(const struct step *const *)left,
			  *b = *(const struct step *const *)right;
	int order = strcmp(a->namespace, b->namespace);

	return order ? order : step_compare(a, b);
}

static void add_role(struct builder *b, const char *namespace, struct buf *jobs,
		     const struct step *first)
{
	gate_write_role(&b->text, b->account, namespace, buf_text(jobs), first->place.at.wave);
	add(b, first->resource->at);
	gate_write_binding(&b->text, b->account, namespace, namespace ? b->home : NULL,
			   first->place.at.wave);
	add(b, first->resource->at);
	jobs->len = 0;
}

/* One role for each namespace that has held Jobs. */
static void add_rights(struct builder *b, step_list *tasks)
{
	const struct step *first = tasks->items[0];
	struct buf jobs = { 0 };

	gate_write_account(&b->text, b->account, first->place.at.wave);
	add(b, first->resource->at);
	VEC_SORT(tasks, by_namespace);
	for (size_t i = 0; i < tasks->len; i++) {
		struct step *task = tasks->items[i];

		buf_puts(&jobs, jobs.len ? ", " : "");
		escape_quoted(&jobs, str_of(step_name(task)));
		if (!b->home && !is_at_home(b, task))
			PLAN_REPORT(b->plan, FINDING_HELD_TASK, task, .harm = HARM_CERTAIN,
				    .remedy = &pass_namespace,
				    .text = "the release has several namespaces, and its gate "
					    "needs to know which is the app's own");
		if (i + 1 == tasks->len ||
		    !same_text(namespace_of(b, task), namespace_of(b, tasks->items[i + 1])))
			add_role(b, is_at_home(b, task) ? NULL : task->namespace, &jobs, first);
	}
	buf_free(&jobs);
}

static void add_marker(struct builder *b, const step_list *tasks)
{
	struct position at = b->plan->steps.items[0]->resource->at;

	b->marker = names_derive_long(b->plan, &b->taken, b->plan->options.release,
				      "hook2wave-installed");
	gate_write_marker(&b->text, b->marker, false, b->marker_wave);
	add(b, at);
	if (!tasks->len)
		return;
	gate_write_marker_command(&b->text, b->marker, b->home);
	PLAN_REPORT(b->plan, FINDING_ADOPTED_APP, .harm = HARM_POSSIBLE,
		    .at = tasks->items[0]->resource->at,
		    .remedy = b->plan->options.guesses_release ? &pass_release : NULL,
		    .fields = arena_take(&b->plan->arena, &b->text),
		    .text = "until a sync has written its marker, the app is taken for a new one");
}

void add_gates(struct plan *plan)
{
	if (plan->options.operation != OPERATION_DETECT || !plan_has_output(plan))
		return;

	struct builder b = { plan, names_taken(plan), .home = find_home(plan),
			     .marker_wave = find_marker_wave(plan),
			     plan_steps(plan, step_is_applied) };
	step_list tasks = plan_steps(plan, lacks_gate);

	/* Another release in the namespace may have a Job whose name ends as a gate's would. */
	b.release_hash = arena_printf(&plan->arena, "%04" PRIx64,
				      str_hash(str_of(plan->options.release), 0) >> 48);
	b.account = names_derive_long(plan, &b.taken, plan->options.release, "hook2wave-gate");
	VEC_EACH(step, &plan->steps)
		if (step_has_own_role(*step, "marker"))
			b.marker = (*step)->resource->name;
	if (!b.marker)
		add_marker(&b, &tasks);
	VEC_EACH(task, &tasks)
		add_gate(&b, *task);
	if (tasks.len)
		add_rights(&b, &tasks);
	table_free(&b.taken);
	free(b.in_order.items);
	free(tasks.items);
}
