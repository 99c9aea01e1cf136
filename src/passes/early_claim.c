/* A WaitForFirstConsumer claim stays Pending without a pod, and so holds up its wave for good. */
#include "plan/graph.h"
#include "passes/passes.h"
#include "plan/step.h"

static bool runs_pods(const struct step *step)
{
	return step_is_applied(step) && step->resource->pod;
}

static void join_consumer(struct plan *plan, struct step *claim, const struct step *consumer)
{
	struct finding finding = { FINDING_EARLY_CLAIM, .step = claim, .other = consumer,
				   .wave = consumer->moment.wave };

	if (step_ignores(claim, finding.id) || step_ignores(consumer, finding.id))
		return;
	if ((claim->stands_for_hook || consumer->stands_for_hook) &&
	    step_move(claim, consumer->moment)) {
		finding.is_corrected = true;
		finding.text =
			"it moves to wave {wave}, since it may not bind before {other} uses it";
	} else {
		/* Never an error, since its storage class may bind at once. */
		finding.severity = SEVERITY_WARNING;
		finding.rule = claim->placed_by ? claim->placed_by : consumer->placed_by;
		finding.text = "it comes before {other}, its first consumer, so it may stay "
			       "Pending and hang the sync";
	}
	plan_report(plan, finding);
}

void correct_early_claim(struct plan *plan)
{
	step_list consumers = steps_in_order(plan, runs_pods);
	struct walk walk;

	walk_init(&walk, plan);
	VEC_EACH(consumer, &consumers) {
		walk_from(&walk, *consumer, 0);
		for (struct step *need; (need = walk_next(&walk)); walk_prune(&walk))
			if (step_is_applied(need) && step_is(need, KIND_PERSISTENT_VOLUME_CLAIM) &&
			    sync_position_compare(need->moment, (*consumer)->moment) < 0)
				join_consumer(plan, need, *consumer);
	}
	walk_free(&walk);
	free(consumers.items);
}
