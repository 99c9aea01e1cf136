/* Our own output has no waves but the rules', and linking it again by those would add cycles. */
#include "passes/passes.h"

/* Without the group, which a reference may spell in another way. */
static struct key reference_key(struct kind kind, const char *name)
{
	return key_and(text_key(str_of(kind.name)), str_of(name));
}

static bool asks_for_an_order(const struct step *step)
{
	if (rules_hooks(step->rules) == HOOKS_KEEP)
		return false;
	return step->hook.role != ROLE_ORDINARY || step->hook.weight;
}

void linked_output(struct plan *plan)
{
	struct table *targets = plan_table(plan);

	ALL_STEPS(step, plan) {
		if (asks_for_an_order(step))
			return;
		EACH_LINK(link, step, LINK_DEPENDS_ON)
			table_add(targets, reference_key(*link->kind, link->name));
	}
	ALL_STEPS(step, plan) {
		const struct resource *resource = step->resource;

		if (!resource_value(resource, DEPENDS_ON) &&
		    !table_has(targets, reference_key(resource->kind, resource->name)))
			return;
	}
	plan_keep_order(plan);
}
