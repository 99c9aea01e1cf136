#include "plan/plan.h"

#include "engines/engine.h"
#include "plan/graph.h"
#include "plan/step.h"
#include "plan/treat.h"

void plan_init(struct plan *plan, struct plan_options options)
{
	*plan = (struct plan){ .options = options, .offset = DEFAULT_OFFSET };
}

struct step *plan_add(struct plan *plan, const struct resource *resource,
		      const struct matched_rules *rules)
{
	struct step *step = arena_alloc(&plan->arena, sizeof(*step));

	step->resource = resource;
	step->rules = rules;
	step->index = (uint32_t)plan->steps.len;
	VEC_PUSH(&plan->steps, step);
	treat_classify(plan, step);
	plan->options.engine->treat(plan, step);
	return step;
}

void plan_correct_release(struct plan *plan)
{
	for (const release_pass *pass = plan->options.engine->release_passes; *pass; pass++)
		(*pass)(plan);
	graph_release(plan);
}

void plan_finish(struct plan *plan)
{
	VEC_EACH(step, &plan->steps)
		for (const step_pass *pass = plan->options.engine->step_passes;
		     *pass && (*step)->form != OUTPUT_DROPPED; pass++)
			(*pass)(plan, *step);
}

void plan_report(struct plan *plan, struct finding finding)
{
	if (plan->options.config->silenced_everywhere & FINDING_BIT(finding.id) ||
	    step_hides(finding.step, finding.id) || step_hides(finding.other, finding.id))
		return;
	if (plan->options.engine->demoted & FINDING_BIT(finding.id))
		finding.severity = SEVERITY_NOTE;
	if (!finding.at.file && finding.step)
		finding.at = finding.step->resource->at;
	VEC_PUSH(&plan->findings, finding);
}

static int by_place(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	if (a->step != b->step)
		return COMPARE(a->step ? a->step->index : UINT32_MAX,
			       b->step ? b->step->index : UINT32_MAX);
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

size_t plan_count_findings(const struct plan *plan, enum severity severity)
{
	size_t count = 0;

	VEC_EACH(finding, &plan->findings)
		count += finding->severity == severity;
	return count;
}

void plan_free(struct plan *plan)
{
	graph_release(plan);
	free(plan->steps.items);
	free(plan->findings.items);
	arena_free(&plan->arena);
}
