/* The account of a set of gates, and a role for each namespace in which it acts. */
#include "base/escape.h"
#include "passes/gate_set.h"
#include "passes/objects.h"
#include "plan/lookup.h"

void rights_grant(struct plan *plan, const struct gate_set *set, const char *namespace,
		  struct kind kind, const char *plural, const char *name, const char *verbs)
{
	struct buf rule = { 0 };
	bool is_cluster_wide = kind_row_of(kind)->is_cluster_scoped;

	buf_puts(&rule, "- {apiGroups: [");
	escape_quoted(&rule, str_of(kind.group));
	buf_puts(&rule, "], resources: [");
	escape_quoted(&rule, str_of(plural));
	buf_printf(&rule, "], verbs: [%s], resourceNames: [", verbs);
	escape_quoted(&rule, str_of(name));
	buf_puts(&rule, "]}\n");
	VEC_PUSH(set->grants, (struct grant){ is_cluster_wide ? NULL : namespace,
					      arena_take(&plan->arena, &rule), is_cluster_wide });
}

static int by_namespace(const void *left, const void *right)
{
	const struct grant *a = left, *b = right;
	int order = strcmp(str_of(a->namespace).ptr, str_of(b->namespace).ptr);

	order = order ? order : COMPARE(a->is_cluster_wide, b->is_cluster_wide);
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
		struct slot kind = { "kind",
				     .yaml = grant->is_cluster_wide ? "ClusterRole" : "Role" };
		bool is_last = grant + 1 == set->grants->items + set->grants->len;

		buf_puts(&rules, grant->rule);
		if (!is_last && grant->is_cluster_wide == grant[1].is_cluster_wide &&
		    str_is(str_of(grant->namespace), str_of(grant[1].namespace).ptr))
			continue;

		const char *all = arena_take(&plan->arena, &rules);
		const char *home = grant->is_cluster_wide && !set->namespace
					   ? plan_home_namespace(plan)
					   : set->namespace;

		OBJECT_ADD(plan, role_yaml, cause, set->start, kind, name, namespace,
			   { "rules", .yaml = all });
		OBJECT_ADD(plan, binding_yaml, cause, set->start, kind, name, namespace,
			   { "home", .text = home });
	}
}
