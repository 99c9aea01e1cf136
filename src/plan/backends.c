#include "plan/backends.h"

/* A selector that fits more workloads than this singles none out. */
enum { MOST_CANDIDATES = 64 };

/* The workloads with one label form a chain, each link of which knows the length from there. */
struct label_use {
	const struct step *workload;
	uint32_t next, count;
};

struct backends {
	struct table *first_use;
	VEC(struct label_use) *uses;
};

struct backends *backends_index(struct plan *plan)
{
	struct backends *backends = plan_scratch(plan, 1, sizeof(*backends));

	*backends = (struct backends){ plan_table(plan), plan_vector(plan) };
	ALL_STEPS(step, plan) {
		if (!step_starts_pods(step))
			continue;
		VEC_EACH(label, &step->resource->pod->labels) {
			uint32_t *first = table_slot(backends->first_use, number_key(*label));
			struct label_use use = { step, *first, 1 };

			if (*first < backends->uses->len)
				use.count += backends->uses->items[*first].count;
			*first = (uint32_t)backends->uses->len;
			VEC_PUSH(backends->uses, use);
		}
	}
	return backends;
}

static bool selects(const struct step *service, const struct step *workload)
{
	VEC_EACH(label, &service->resource->details->selector)
		if (!tokens_contain(workload->resource->pod->labels, *label))
			return false;
	return !*service->namespace || !*workload->namespace ||
	       same_text(service->namespace, workload->namespace);
}

const struct step *backends_find(const struct backends *backends, const struct step *service)
{
	const struct label_use *uses = backends->uses->items;
	uint32_t rarest = TABLE_NONE, fewest = MOST_CANDIDATES + 1;
	const struct step *found = NULL;

	VEC_EACH(label, &service->resource->details->selector) {
		uint32_t first = table_get(backends->first_use, number_key(*label));

		if (first == TABLE_NONE)
			return NULL;
		if (uses[first].count < fewest) {
			rarest = first;
			fewest = uses[first].count;
		}
	}
	for (uint32_t at = rarest; at != TABLE_NONE; at = uses[at].next)
		if (selects(service, uses[at].workload))
			found = earlier_step(found, uses[at].workload);
	return found;
}
