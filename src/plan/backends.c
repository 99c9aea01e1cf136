#include "plan/backends.h"

#include "plan/earliest.h"

/* A selector that fits more workloads than this singles none out. */
enum { MOST_CANDIDATES = 64 };

static void build(struct backends *backends)
{
	VEC_EACH(step, &backends->plan->steps) {
		if (!step_runs_pods(*step) || step_is(*step, KIND_CRON_JOB))
			continue;
		VEC_EACH(label, &(*step)->resource->pod->labels) {
			uint32_t *first = table_slot(&backends->first_use, number_key(*label));
			uint32_t count = *first < backends->uses.len
						 ? backends->uses.items[*first].count
						 : 0;

			VEC_PUSH(&backends->uses,
				 (struct label_use){ (*step)->index, *first, count + 1 });
			*first = (uint32_t)backends->uses.len - 1;
		}
	}
	backends->is_built = true;
}

static bool selects(const struct step *service, const struct step *workload)
{
	VEC_EACH(label, &service->resource->details->selector)
		if (!tokens_contain(workload->resource->pod->labels, *label))
			return false;
	return !*service->namespace || !*workload->namespace ||
	       same_text(service->namespace, workload->namespace);
}

struct step *backends_find(struct backends *backends, const struct step *service)
{
	struct label_use rarest = { .count = MOST_CANDIDATES + 1 };
	struct step *found = NULL;

	if (!backends->is_built)
		build(backends);
	VEC_EACH(label, &service->resource->details->selector) {
		uint32_t first = table_get(&backends->first_use, number_key(*label));

		if (first >= backends->uses.len)
			return NULL;
		if (backends->uses.items[first].count < rarest.count)
			rarest = (struct label_use){ .next = first,
						     backends->uses.items[first].count };
	}
	for (uint32_t at = rarest.next; rarest.count <= MOST_CANDIDATES && at < backends->uses.len;
	     at = backends->uses.items[at].next) {
		struct step *workload = backends->plan->steps.items[backends->uses.items[at].step];

		if (selects(service, workload))
			found = earlier_step(found, workload);
	}
	return found;
}

void backends_free(struct backends *backends)
{
	table_free(&backends->first_use);
	free(backends->uses.items);
}
