/* The operation detect: no Job is held without a gate that can let it go, in the same wave. */
#include "engines/engines.h"
#include "evidence/evidence.h"
#include "pipeline.h"

static bool has_gate(const struct plan *plan, const struct step *job)
{
	VEC_EACH(gate, &plan->steps)
		if (step_has_own_role(*gate, "gate") && step_is(*gate, KIND_JOB) &&
		    !sync_position_compare((*gate)->place.at, job->place.at) &&
		    (!is_dns_name(job->resource->name, LONGEST_NAMESPACE) ||
		     tokens_have((*gate)->resource->evidence->commands.tokens,
				 job->resource->name)))
			return true;
	return false;
}

/* Of the output, read anew. */
static void can_finish(const struct release *release)
{
	const struct step *marker = NULL;
	size_t markers = 0;

	VEC_EACH(step, &release->plan.steps)
		if (step_has_own_role(*step, "marker")) {
			marker = *step;
			markers++;
		}
	/* Jobs that name a namespace and Jobs that do not have one each, in one wave. */
	REQUIRE(markers == 1 || markers == 2 || !release->plan.steps.len);
	VEC_EACH(step, &release->plan.steps)
		if (resource_value((*step)->resource, HELD_FOR))
			REQUIRE(has_gate(&release->plan, *step) && step_precedes(*step, marker));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct config config;
	struct str input = { (const char *)data, size };
	struct buf first = { 0 }, second = { 0 };
	bool has_own_marks = str_contains_nocase(input, "hook2wave");

	if (!config.rules.len)
		load_config(&config, "operation: detect");
	if (rewrite_text(&config, &engine_argocd, input, &first, NULL)) {
		REQUIRE(rewrite_text(&config, &engine_argocd, buf_str(&first), &second,
				     has_own_marks ? NULL : can_finish));
		REQUIRE(has_own_marks || str_equal(buf_str(&first), buf_str(&second)));
	}
	buf_free(&first);
	buf_free(&second);
	return 0;
}
