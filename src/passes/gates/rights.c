/* The account of a set of gates, and a role for each namespace in which it acts. */
#include "base/escape.h"
#include "passes/gate_set.h"
#include "passes/objects.h"

void rights_grant(struct plan *plan, const struct gate_set *set, const char *namespace,
		  struct kind kind, const char *plural, const char *name, const char *verbs)
{
	struct buf rule = { 0 };

	buf_puts(&rule, "- {apiGroups: [");
	escape_quoted(&rule, str_of(kind.group));
	buf_puts(&rule, "], resources: [");
	escape_quoted(&rule, str_of(plural));
	buf_printf(&rule, "], verbs: [%s], resourceNames: [", verbs);
	escape_quoted(&rule, str_of(name));
	buf_puts(&rule, "]}\n");
	VEC_PUSH(set->grants, (struct grant){ namespace, arena_take(&plan->arena, &rule) });
}

static int by_namespace(const void *left, const void *right)
{
	const struct grant *a = left, *b = right;
	int order = strcmp(str_of(a->namespace).ptr, str_of(b->namespace).ptr);

	return order ? order : strcmp(a->rule, b->rule);
}

void rights_add(struct plan *plan, const struct gate_set *set)
{
	const struct step *cause = set->jobs->items[0];
	struct slot name = { "name", .text = set->account };
	struct buf rules = { 0 };

	OBJECT_ADD(plan, account_yaml, cause, set->start, name,
		   { "namespace", .text = set->namespace });
	VEC_SORT(set->grants, by_namespace);
	VEC_EACH(grant, set->grants) {
		struct slot namespace = { "namespace", .text = grant->namespace };
		bool is_last = grant + 1 == set->grants->items + set->grants->len;

		buf_puts(&rules, grant->rule);
		if (!is_last && str_is(str_of(grant->namespace), str_of(grant[1].namespace).ptr))
			continue;

		const char *all = arena_take(&plan->arena, &rules);

		OBJECT_ADD(plan, role_yaml, cause, set->start, name, namespace,
			   { "rules", .yaml = all });
		OBJECT_ADD(plan, binding_yaml, cause, set->start, name, namespace,
			   { "home", .text = set->namespace });
	}
}
