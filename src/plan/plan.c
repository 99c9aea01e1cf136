#include "plan/plan.h"

#include "plan/classify.h"

void plan_init(struct plan *plan, struct plan_options options)
{
	*plan = (struct plan){ .options = options, .offset = DEFAULT_OFFSET };
}

static struct step *add_step(struct plan *plan, const struct resource *resource,
			     const struct matched_rules *rules)
{
	struct step *step = arena_alloc(&plan->arena, sizeof(*step));
	const char *namespace = resource->namespace ? resource->namespace : plan->options.namespace;

	*step = (struct step){ resource, rules,
			       namespace && !resource->is_cluster_scoped ? namespace : "",
			       .index = (uint32_t)plan->steps.len,
			       .hook = classify_hook(resource) };
	classify_place_as_is(step);
	VEC_PUSH(&plan->steps, step);
	return step;
}

struct step *plan_add(struct plan *plan, const struct resource *resource,
		      const struct matched_rules *rules)
{
	plan->input_count++;
	return add_step(plan, resource, rules);
}

struct step *plan_add_copy(struct plan *plan, const struct step *original)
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

struct step *plan_add_document(struct plan *plan, const char *text, struct position at)
{
	struct resource *resource = arena_alloc(&plan->arena, sizeof(*resource));
	struct failure failure = { 0 };
	struct yaml_doc doc;

	/* Users' text is quoted in it, so only a fault of ours could fail here. */
	if (!yaml_parse(NULL, &doc, str_of(text), at, &failure) ||
	    !resource_read(yaml_root(&doc), NULL, (struct summary_options){ .arena = &plan->arena },
			   resource, &failure))
		abort();

	struct step *step = add_step(
		plan, resource,
		matcher_match(plan->options.matcher, resource, yaml_root(&doc), &plan->arena));

	resource->at = at;
	step->text = text;
	yaml_free(&doc);
	return step;
}

static int by_step(const void *a, const void *b)
{
	return step_compare(*(const struct step *const *)a, *(const struct step *const *)b);
}

step_list plan_steps_for(const struct plan *plan, enum finding_id id, step_filter wanted)
{
	step_list picked = { 0 };

	VEC_EACH(step, &plan->steps)
		if (wanted(*step) && (id == FINDING_COUNT || !step_disables(*step, id)))
			VEC_PUSH(&picked, *step);
	VEC_SORT(&picked, by_step);
	return picked;
}

step_list plan_steps(const struct plan *plan, step_filter wanted)
{
	return plan_steps_for(plan, FINDING_COUNT, wanted);
}

void plan_update_graph(struct plan *plan)
{
	graph_update(&plan->graph, &plan->steps, plan->options.engine->orders_everything);
}

struct walk plan_walk(struct plan *plan)
{
	plan_update_graph(plan);
	return walk_start(&plan->graph);
}

void plan_visit_needs(struct plan *plan, enum finding_id id, step_filter is_user,
		      unsigned (*class_of)(const struct step *user),
		      void (*visit)(struct plan *plan, struct step *user, struct step *need))
{
	step_list users = plan_steps_for(plan, id, is_user);
	struct walk walk = plan_walk(plan);

	VEC_EACH(user, &users)
		WALK_NEEDS(need, &walk, *user, class_of ? class_of(*user) : 0)
			visit(plan, *user, need);
	walk_free(&walk);
	free(users.items);
}

const struct step **plan_first_users(struct plan *plan, step_filter is_user)
{
	const struct step **first = mem_alloc(plan->steps.len, sizeof(*first));
	step_list users = plan_steps(plan, is_user);
	struct walk walk = plan_walk(plan);

	VEC_EACH(user, &users)
		WALK_NEEDS(need, &walk, *user, 0)
			first[need->index] = *user;
	walk_free(&walk);
	free(users.items);
	return first;
}

int64_t plan_own_wave(const struct plan *plan, const struct step *step)
{
	return step->hook.weight + step->place.group * plan->offset;
}

int64_t plan_last_wave(const struct plan *plan, step_filter wanted)
{
	int64_t last = INT64_MIN;

	VEC_EACH(step, &plan->steps)
		if (wanted(*step) && (*step)->place.at.phase == PHASE_SYNC &&
		    (*step)->place.at.wave > last)
			last = (*step)->place.at.wave;
	return last;
}

int64_t plan_unawaited_wave(const struct plan *plan, step_filter wanted)
{
	int64_t last = plan_last_wave(plan, wanted);

	/* A hook in the last wave has Argo CD wait for the rest of it too. */
	return last + (last != INT64_MIN && plan_last_wave(plan, step_is_applied_hook) == last);
}

bool plan_has_output(const struct plan *plan)
{
	VEC_EACH(step, &plan->steps)
		if (!step_is_dropped(*step))
			return true;
	return false;
}

bool plan_runs_every_task(const struct plan *plan)
{
	return plan->options.operation == OPERATION_ANY ||
	       plan->options.operation == OPERATION_DETECT;
}

bool plan_is_as_is(const struct plan *plan)
{
	return plan->options.engine->reach == REACH_NOTHING;
}

static int by_place(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	if (a->step != b->step)
		return a->step && b->step ? COMPARE(a->step->index, b->step->index)
					  : !a->step - !b->step;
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
	VEC_EACH(step, &plan->steps)
		free((*step)->edits.items);
	graph_free(&plan->graph);
	free(plan->steps.items);
	free(plan->findings.items);
	arena_free(&plan->arena);
}
