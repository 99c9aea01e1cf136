/* `lookup` finds nothing in `helm template`, so what an upgrade copies from the cluster is empty.
 */
#include "passes/passes.h"

/* A ConfigMap may well have keys for an install only, but then it has others. */
static const char *first_emptied(struct plan *plan, const struct counterpart *install)
{
	const data_keys *keys = &install->step->resource->evidence->keys;
	bool may_lack_keys = !step_is(install->step, KIND_SECRET) && keys->len;
	struct table *is_empty = plan_table(plan);

	VEC_EACH(key, keys)
		*table_slot(is_empty, text_key(str_of(key->name))) = key->is_empty;
	VEC_EACH(key, &install->keys) {
		uint32_t now = table_get(is_empty, text_key(str_of(key->name)));

		if (!key->is_empty && (now == TABLE_NONE ? !may_lack_keys : now))
			return key->name;
	}
	return NULL;
}

void emptied_value(struct plan *plan)
{
	VEC_EACH(install, &plan->at_install) {
		const char *key =
			step_is_applied(install->step) ? first_emptied(plan, install) : NULL;

		if (key)
			PLAN_REPORT(
				plan, FINDING_EMPTIED_VALUE, install->step, .harm = HARM_CERTAIN,
				.text = plan_say(plan,
						 "an install fills its key \"%s\" and the "
						 "operation upgrade leaves that empty, so a sync "
						 "would erase the value in use",
						 key));
	}
}
