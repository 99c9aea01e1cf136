#include "plan/step.h"

int sync_position_compare(struct sync_position a, struct sync_position b)
{
	return a.phase != b.phase ? COMPARE(a.phase, b.phase) : COMPARE(a.wave, b.wave);
}

bool step_is_applied(const struct step *step)
{
	return step->form != OUTPUT_DROPPED && step->moment.phase != PHASE_NEVER;
}

bool step_was_helm_hook(const struct step *step)
{
	return step->role == ROLE_TASK || step->role == ROLE_HELPER || step->role == ROLE_LASTING;
}

bool step_is_upgrade_only(const struct step *step)
{
	return step_was_helm_hook(step) && step->events & PRE_UPGRADE &&
	       !(step->events & ON_INSTALL);
}

bool step_is(const struct step *step, struct kind kind)
{
	return kind_equal(step->resource->kind, kind);
}

bool step_hides(const struct step *step, enum finding_id id)
{
	return step && step->rules->silenced & FINDING_BIT(id);
}

bool step_ignores(const struct step *step, enum finding_id id)
{
	return step && step->rules->disabled & FINDING_BIT(id);
}

const char *step_name(const struct step *step)
{
	return step->new_name ? step->new_name : step->resource->name;
}

const char *step_namespace(const struct plan *plan, const struct step *step)
{
	if (step->resource->is_cluster_scoped)
		return "";
	if (step->resource->namespace)
		return step->resource->namespace;
	return plan->options.namespace ? plan->options.namespace : "";
}

uint64_t step_identity(const struct plan *plan, const struct step *step)
{
	uint64_t key =
		table_key(kind_key(step->resource->kind), str_of(step_namespace(plan, step)));

	return table_key(key, str_of(step_name(step)));
}

int step_compare(const struct step *a, const struct step *b)
{
	const struct resource *x = a->resource, *y = b->resource;
	int order = sync_position_compare(a->moment, b->moment);

	if (!order)
		order = strcmp(x->kind.name, y->kind.name);
	if (!order)
		order = strcmp(x->namespace ? x->namespace : "", y->namespace ? y->namespace : "");
	if (!order)
		order = strcmp(x->name, y->name);
	if (!order)
		order = strcmp(x->kind.group, y->kind.group);
	return order ? order : COMPARE(a->index, b->index);
}

static int by_step(const void *a, const void *b)
{
	return step_compare(*(const struct step *const *)a, *(const struct step *const *)b);
}

step_list steps_in_order(const struct plan *plan, bool (*wanted)(const struct step *))
{
	step_list picked = { 0 };

	VEC_EACH(step, &plan->steps)
		if (wanted(*step))
			VEC_PUSH(&picked, *step);
	VEC_SORT(&picked, by_step);
	return picked;
}

bool step_move(struct step *step, struct sync_position to)
{
	if (step->is_fixed || to.phase != PHASE_SYNC)
		return false;
	step->moment = to;
	step->writes_wave = true;
	return true;
}

void report_stuck(struct plan *plan, struct finding finding)
{
	if (!finding.rule && finding.other)
		finding.rule = finding.other->placed_by;
	if (!finding.rule)
		finding.rule = finding.step->placed_by;
	finding.severity = finding.rule ? SEVERITY_ERROR : SEVERITY_WARNING;
	plan_report(plan, finding);
}
