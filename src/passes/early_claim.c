/* A WaitForFirstConsumer claim stays Pending without a pod, and so holds up its wave for good. */
#include "passes/passes.h"

/* Never an error, since its StorageClass may bind at once. */
static void join_consumer(struct plan *plan, struct step *claim, const struct step *consumer)
{
	struct fault fault = {
		FINDING_EARLY_CLAIM, claim, consumer, .number = consumer->place.at.wave,
		.corrected =
			"it moves to wave {number}, since it may not bind before {other} uses it"
	};

	if ((claim->place.stands_for_hook || consumer->place.stands_for_hook) &&
	    plan_move(plan, fault, consumer->place.at))
		return;
	fault.rule = claim->place.by ? claim->place.by : consumer->place.by;
	fault.text = "it comes before {other}, its first consumer, so it may stay Pending and hang "
		     "the sync";
	plan_report(plan, fault);
}

void place_claims(struct plan *plan)
{
	step_list consumers = plan_steps(plan, step_runs_pods);
	struct walk walk = plan_walk(plan);

	VEC_EACH(consumer, &consumers) {
		WALK_NEEDS(need, &walk, *consumer, 0) {
			if (step_is_applied(need) && step_is(need, KIND_PERSISTENT_VOLUME_CLAIM) &&
			    step_precedes(need, *consumer))
				join_consumer(plan, need, *consumer);
			walk_prune(&walk);
		}
	}
	walk_free(&walk);
	free(consumers.items);
}
