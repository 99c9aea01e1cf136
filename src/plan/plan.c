#include "plan/plan.h"

#include "plan/activity.h"
#include "plan/classify.h"

void plan_init(struct plan *plan, struct plan_options options)
{
	*plan = (struct plan){ .options = options, .offset = DEFAULT_OFFSET };
}

static struct step *add_step(struct plan *plan, const struct resource *resource,
			     const struct matched_rules *rules)
{
	struct step *step = arena_alloc(&plan->arena, sizeof(*step));
	const char *home = resource->namespace ? resource->namespace : plan->options.namespace;

	if (!home || resource->row->is_cluster_scoped)
		home = "";
	*step = (struct step){ resource, rules, home, .index = (uint32_t)plan->steps.len,
			       .hook = classify_hook(resource) };
	classify_place_as_is(step);
	VEC_PUSH(&plan->steps, step);
	return step;
}

const struct step *plan_add(struct plan *plan, const struct resource *resource,
			    const struct matched_rules *rules)
{
	plan->input_count++;
	return add_step(plan, resource, rules);
}

const struct step *plan_add_copy(struct plan *plan, const struct step *original)
{
	struct step *copy = add_step(plan, original->resource, original->rules);

	copy->copy_of = original->copy_of ? original->copy_of : original;
	copy->activity = original->activity;
	copy->hook = original->hook;
	copy->place = original->place;
	VEC_EACH(edit, &original->edits)
		VEC_PUSH(&copy->edits, *edit);
	return copy;
}

const struct step *plan_add_document(struct plan *plan, const char *text, struct position at)
{
	struct resource *resource = arena_alloc(&plan->arena, sizeof(*resource));
	struct failure failure = { 0 };
	struct summary_options options = { .arena = &plan->arena };
	struct yaml_doc doc;

	/* Users' text is quoted in it, so only a fault of ours could fail here. */
	if (!yaml_parse(NULL, &doc, str_of(text), at, &failure) ||
	    !resource_read(yaml_root(&doc), NULL, options, resource, &failure))
		abort();
	evidence_read(yaml_root(&doc), options, resource);

	struct step *step = add_step(
		plan, resource, matcher_match(plan->options.matcher, resource, yaml_root(&doc)));

	resource->at = at;
	step->text = text;
	/* Every Job has one, and a gate does nothing that a pass should act on. */
	if (resource->is_task)
		step->activity = arena_alloc(&plan->arena, sizeof(*step->activity));
	/* A gate's pull secrets and its PriorityClass come ahead with it. */
	step->place.pulls_dependencies = resource->is_task;
	yaml_free(&doc);
	return step;
}

const struct graph *plan_graph(struct plan *plan)
{
	graph_update(&plan->graph, &plan->steps, plan->options.engine->orders_everything);
	return &plan->graph;
}

long long plan_own_wave(const struct plan *plan, const struct step *step)
{
	return step->hook.weight + step->place.group * plan->offset;
}

long long plan_last_wave(const struct plan *plan, step_filter wanted)
{
	long long last = NO_WAVE;

	EACH_IN(step, &plan->steps)
		if (wanted(step) && step->place.at.phase == PHASE_SYNC &&
		    step->place.at.wave > last)
			last = step->place.at.wave;
	return last;
}

long long plan_unawaited_wave(const struct plan *plan, step_filter wanted)
{
	long long last = plan_last_wave(plan, wanted);

	/* A hook in the last wave has Argo CD wait for the rest of it too. */
	if (last != NO_WAVE && plan_last_wave(plan, step_is_applied_hook) == last)
		return last + 1;
	return last;
}

const struct app_settings *plan_app(const struct plan *plan)
{
	static const struct app_settings unknown = { 0 };

	return plan->options.app ? plan->options.app : &unknown;
}

const char *plan_first_file(const struct plan *plan)
{
	return plan->steps.len ? plan->steps.items[0]->resource->at.file : NULL;
}

bool plan_has_output(const struct plan *plan)
{
	EACH_IN(step, &plan->steps)
		if (!step_is_dropped(step))
			return true;
	return false;
}

bool plan_has_hooks(const struct plan *plan)
{
	EACH_IN(step, &plan->steps)
		if (step->hook.role != ROLE_ORDINARY)
			return true;
	return plan->streamed.has_hooks;
}

bool plan_holds_jobs(const struct plan *plan)
{
	return plan->options.operation == OPERATION_AUTO ||
	       plan->options.operation == OPERATION_DETECT;
}

size_t plan_count_added(const struct plan *plan)
{
	size_t count = 0;

	EACH_IN(step, &plan->steps)
		count += step->text != NULL;
	return count;
}

bool plan_has_only_gates_after_wave_0(const struct plan *plan)
{
	EACH_IN(step, &plan->steps) {
		/* Without gates, a post-install and pre-upgrade Job is one hook, in wave 0. */
		bool is_of_gates =
			step->text ||
			(step->copy_of && !chart_has_event(step, PRE_INSTALL | POST_UPGRADE));

		if (step_is_applied(step) && !is_of_gates &&
		    sync_position_compare(step->place.at, SYNC_WAVE(0)) > 0)
			return false;
	}
	return true;
}

bool plan_runs_every_task(const struct plan *plan)
{
	return plan->options.operation == OPERATION_ANY || plan_holds_jobs(plan);
}

bool plan_is_as_is(const struct plan *plan)
{
	return plan->options.engine->reach == REACH_NOTHING;
}

static int by_place(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	if (!a->step != !b->step)
		return COMPARE(!a->step, !b->step);
	if (a->step != b->step)
		return COMPARE(a->step->index, b->step->index);
	if (a->id != b->id)
		return COMPARE(a->id, b->id);
	if (a->rule != b->rule)
		return COMPARE((uintptr_t)a->rule, (uintptr_t)b->rule);
	if (a->other && b->other && a->other != b->other)
		return COMPARE(a->other->index, b->other->index);
	return COMPARE(a->at.line, b->at.line);
}

void plan_sort_findings(struct plan *plan)
{
	VEC_SORT(&plan->findings, by_place);
}

void plan_free(struct plan *plan)
{
	EACH_IN(step, &plan->steps)
		free(step->edits.items);
	free(plan->strays.items);
	free(plan->unstable.differences.items);
	free(plan->unstable.unpaired.items);
	free(plan->in_folder.items);
	free(plan->at_install.items);
	free(plan->deferred.items);
	graph_free(&plan->graph);
	free(plan->steps.items);
	free(plan->findings.items);
	arena_free(&plan->arena);
}
