#include "plan/definitions.h"

struct table definitions_index(const struct plan *plan)
{
	struct table index = { 0 };

	VEC_EACH(step, &plan->steps)
		if ((*step)->resource->details->defined.name && step_is_applied(*step))
			*table_slot(&index, kind_key((*step)->resource->details->defined)) =
				(*step)->index;
	return index;
}

const struct step *definitions_step(const struct plan *plan, const struct table *index,
				    struct kind kind)
{
	uint32_t found = index->len ? table_get(index, kind_key(kind)) : TABLE_NONE;

	return found == TABLE_NONE ? NULL : plan->steps.items[found];
}

const struct details *definitions_find(const struct plan *plan, const struct table *index,
				       struct kind kind)
{
	const struct step *step = definitions_step(plan, index, kind);

	return step ? step->resource->details : NULL;
}
