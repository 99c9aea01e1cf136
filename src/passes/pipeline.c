#include "passes/pipeline.h"

#include "passes/passes.h"
#include "plan/convert.h"
#include "plan/place.h"

enum {
	/* Argo CD syncs the result, rewritten or not. */
	FOR_SYNCS = FOR_ARGOCD | FOR_AS_IS,
	/* Waves are written under Helm too, for a later move to Argo CD. */
	FOR_WAVES = FOR_SYNCS | FOR_HELM,
	FOR_REWRITES = FOR_ARGOCD | FOR_HELM | FOR_PULUMI,
	FOR_ALL = FOR_WAVES | FOR_PULUMI,
};

/* Beside a scope: the pass is left out if an earlier run has ordered the input. */
enum { ORDERS = OUTPUT_FOLDER << 1 };
/* Or it runs only if something has moved, and may move nothing itself. */
enum { SECOND_LOOK = ORDERS << 1 };

#define ON_EACH(name, engines, scope) { engines, scope, .over_step = (name) },
#define ON_RELEASE(name, engines, scope) { engines, scope, .over_release = (name) },
#define OF_THE_PLAN(...) __VA_ARGS__
#define FINDING(constant, id, pass, ...) pass

static const struct pass {
	unsigned engines, scope;
	void (*over_release)(struct plan *plan);
	void (*over_step)(struct plan *plan, const struct step *step);
} pipeline[] = {
#include "passes/pipeline.def"

#include "findings/table.def"
};

static void run_pass(struct plan *plan, const struct pass *pass)
{
	if (pass->scope & SECOND_LOOK && !plan->has_moved)
		return;
	plan->is_final = pass->scope & SECOND_LOOK;
	if (pass->over_release) {
		pass->over_release(plan);
	} else {
		ALL_STEPS(step, plan)
			if (!step_is_dropped(step))
				pass->over_step(plan, step);
	}
	plan_end_pass(plan);
}

void pipeline_run(struct plan *plan, unsigned scopes)
{
	ARRAY_EACH(pass, pipeline) {
		bool is_wanted = pass->engines & plan->options.engine->bit && pass->scope & scopes;

		if (is_wanted && !(pass->scope & ORDERS && plan->is_ordered))
			run_pass(plan, pass);
	}
	graph_free(&plan->graph);
}
