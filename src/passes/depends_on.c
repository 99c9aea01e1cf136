/* Pulumi has no waves, so each wave's resources get depends-on for those of the wave before. */
#include "base/limits.h"
#include "passes/passes.h"
#include "plan/definitions.h"

/* Leaves room for other annotations within Kubernetes' limit on them all. */
enum { LONGEST_DEPENDS_ON = 200000 };

/* Two waves need the product of their sizes. */
enum { MOST_DEPENDS_ON_MIB = 32 };

struct linker {
	struct plan *plan;
	struct table definitions;
	bool lacks_namespace;
};

static bool is_cluster_scoped(struct linker *linker, struct step *step)
{
	const struct resource *resource = step->resource;
	const struct details *crd =
		definitions_find(linker->plan, &linker->definitions, resource->kind);

	if (rules_choice(step->rules, RULE_SCOPE))
		return rules_choice(step->rules, RULE_SCOPE) == SCOPE_CLUSTER;
	if (crd)
		return crd->defines_cluster_scope;
	/* Pulumi goes by a namespace that is written, whatever the kind. */
	if (kind_is_built_in(resource->kind) || resource->namespace)
		return resource->is_cluster_scoped;

	bool guess = str_starts(str_of(resource->kind.name), "Cluster") &&
		     !same_text(resource->kind.name, "Cluster");

	PLAN_REPORT(linker->plan, FINDING_UNKNOWN_SCOPE, step,
		    .detail = guess ? "cluster-scoped" : "namespaced",
		    .text = "its CRD is not in the release, so its scope is unknown; "
			    "taking it as {detail}, and Pulumi fails if it is not");
	return guess;
}

static const char *namespace_of(struct linker *linker, struct step *step)
{
	if (*step->namespace)
		return step->namespace;
	if (!linker->lacks_namespace)
		PLAN_REPORT(linker->plan, FINDING_UNKNOWN_SCOPE, step,
			    .text = "it names no namespace and --namespace is not "
				    "given; taking \"default\" for all such, and "
				    "Pulumi fails if that is not its own");
	linker->lacks_namespace = true;
	return "default";
}

static void add_reference(struct linker *linker, struct buf *list, struct step *step)
{
	struct kind kind = step->resource->kind;

	if (!*step_name(step) || strpbrk(step_name(step), ",/"))
		PLAN_REPORT(linker->plan, FINDING_CANNOT_LINK, step, .harm = HARM_CERTAIN,
			    .text = "depends-on cannot express its name, so Pulumi "
				    "would fail");
	buf_printf(list, "%s%s/", list->len ? "," : "",
		   same_text(kind.group, "core") ? "" : kind.group);
	if (!is_cluster_scoped(linker, step))
		buf_printf(list, "namespaces/%s/", namespace_of(linker, step));
	else if (step->resource->namespace) /* Pulumi would know it only under that namespace. */
		plan_add_edit(linker->plan, step,
			      (struct edit){ EDIT_TEXT, "metadata", "namespace", NULL });
	buf_printf(list, "%s/%s", kind.name, step_name(step));
}

static void depend_on(struct plan *plan, struct step *step, const char *references)
{
	struct buf merged = { 0 };

	buf_puts(&merged, resource_value(step->resource, DEPENDS_ON));
	if (merged.len) {
		options_merge(&merged, references);
		references = arena_text(&plan->arena, buf_str(&merged));
	}
	plan_add_edit(plan, step, (struct edit){ EDIT_TEXT, ANNOTATIONS, DEPENDS_ON, references });
	buf_free(&merged);
}

void link_waves(struct plan *plan)
{
	step_list steps = plan_steps(plan, step_is_applied);
	struct linker linker = { .plan = plan, .definitions = definitions_index(plan) };
	const char *references = NULL;

	for (size_t i = 1, wave_start = 0, total = 0; i < steps.len; i++) {
		struct step *step = steps.items[i];
		struct buf list = { 0 };

		while (step_precedes(steps.items[wave_start], step))
			add_reference(&linker, &list, steps.items[wave_start++]);
		if (list.len > LONGEST_DEPENDS_ON)
			PLAN_REPORT(plan, FINDING_CANNOT_LINK, step, .harm = HARM_CERTAIN,
				    .number = LONGEST_DEPENDS_ON,
				    .text = "the wave before it takes over {number} bytes "
					    "to list, which Kubernetes would refuse");
		if (list.len)
			references = arena_take(&plan->arena, &list);
		total += str_of(references).len;
		if (total > MIB(MOST_DEPENDS_ON_MIB)) {
			PLAN_REPORT(plan, FINDING_CANNOT_LINK, step, .harm = HARM_CERTAIN,
				    .number = MOST_DEPENDS_ON_MIB,
				    .text = "its wave and the one before are so large that "
					    "depends-on would take over {number} MiB");
			break;
		}
		if (references)
			depend_on(plan, step, references);
	}
	table_free(&linker.definitions);
	free(steps.items);
}

/* Without the group, which a reference may spell in another way. */
static struct key reference_key(struct kind kind, const char *name)
{
	return key_and(text_key(str_of(kind.name)), str_of(name));
}

/* Our own output has no waves but the rules', and linking it again by those would add cycles. */
void recognise_linked_output(struct plan *plan)
{
	struct table targets = { 0 };

	plan->is_ordered = true;
	VEC_EACH(step, &plan->steps) {
		plan->is_ordered &= rules_hooks((*step)->rules) == HOOKS_KEEP ||
				    ((*step)->hook.role == ROLE_ORDINARY && !(*step)->hook.weight);
		VEC_EACH(link, &(*step)->resource->links)
			if (link->type == LINK_DEPENDS_ON)
				table_add(&targets, reference_key(*link->kind, link->name));
	}
	VEC_EACH(step, &plan->steps) {
		const struct resource *resource = (*step)->resource;

		plan->is_ordered &=
			resource_value(resource, DEPENDS_ON) ||
			table_has(&targets, reference_key(resource->kind, resource->name));
	}
	table_free(&targets);
}
