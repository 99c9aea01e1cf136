/* Which findings and claims of an app's new version its old one had. */
#include "audit/pair.h"

static struct key any_name_key(const struct finding *finding)
{
	struct key key = number_key((uint64_t)finding->id << 16 | finding->consequence << 8 |
				    finding->severity);

	return key_and(key, str_of(finding->step ? finding->step->resource->kind.name : NULL));
}

static struct key exact_key(const struct finding *finding)
{
	return key_and(any_name_key(finding),
		       str_of(finding->step ? finding->step->resource->name : NULL));
}

static void count(struct table *counts, struct key key)
{
	uint32_t *slot = table_slot(counts, key);

	*slot = *slot == TABLE_NONE ? 1 : *slot + 1;
}

static bool take(struct table *counts, struct key key)
{
	uint32_t left = table_get(counts, key);

	if (left == TABLE_NONE || !left)
		return false;
	*table_slot(counts, key) = left - 1;
	return true;
}

/* A name may hold a version, so the finding of a resource that has gone passes to any of its kind.
 */
static void mark_findings(const finding_list *old, finding_list *new, const struct table *present)
{
	struct table counts = { 0 };

	VEC_EACH(finding, old) {
		const struct step *step = finding->step;
		bool has_gone =
			step && !table_has(present, step_identity(step, step->resource->name));

		count(&counts, has_gone ? any_name_key(finding) : exact_key(finding));
	}
	VEC_EACH(finding, new)
		finding->is_old =
			take(&counts, exact_key(finding)) || take(&counts, any_name_key(finding));
}

void pair_mark_old(const struct result *old, struct result *new, const struct plan *plan)
{
	struct table present = { 0 }, claimed = { 0 };

	if (plan)
		EACH_IN(step, &plan->steps)
			table_add(&present, step_identity(step, step->resource->name));
	mark_findings(&old->findings, &new->findings, &present);
	VEC_EACH(claim, &old->claims)
		table_add(&claimed,
			  key_and(number_key(claim->key + claim->type), str_of(claim->what)));
	VEC_EACH(claim, &new->claims)
		claim->is_old = table_has(&claimed, key_and(number_key(claim->key + claim->type),
							    str_of(claim->what)));
}
