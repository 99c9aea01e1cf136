/* Pulumi applies the output: everything is ordinary, and each wave depends on the one before. */
#include "engines/changes.h"
#include "plan/definitions.h"
#include "engines/engine.h"
#include "passes/passes.h"
#include "plan/step.h"
#include "plan/treat.h"

/* Leaves room for other annotations within Kubernetes' limit on them all. */
enum { LONGEST_DEPENDS_ON = 200000, MOST_LISTED = 20 };

static void treat(struct plan *plan, struct step *step)
{
	treat_operation(plan, step);
	if (step_was_helm_hook(step) && step->form != OUTPUT_AS_IS)
		step->form = OUTPUT_DROPPED;
	else if (step->role != ROLE_ORDINARY && step->role != ROLE_IDLE)
		treat_convert(plan, step, OUTPUT_ORDINARY);
	treat_rules(plan, step);
	if (step->form == OUTPUT_DROPPED)
		return;
	/* Pulumi would deploy it, and an uninstall Job would run at once. */
	if (step->role == ROLE_IDLE && step->form == OUTPUT_AS_IS) {
		step->form = OUTPUT_DROPPED;
		return;
	}
	/* Annotations that a rule keeps or adds mean nothing to Pulumi. */
	if (step->moment.phase != PHASE_SYNC)
		step->moment = (struct sync_position){ PHASE_SYNC, 0 };
	step->is_hook = false;
	step->drops_ttl = step->role != ROLE_ORDINARY;
	if (step->resource->has_generated_name)
		treat_name_by_digest(plan, step);
}

static void annotate(const struct step *step, struct change *annotations, struct arena *arena)
{
	struct buf references = { 0 };

	if (rules_hooks(step->rules) != HOOKS_KEEP) {
		changes_remove_prefixed(step, HELM_HOOK, annotations);
		changes_remove_prefixed(step, ARGO_PREFIX, annotations);
	}
	if (!step->depends_on)
		return;
	buf_puts(&references, resource_value(step->resource, DEPENDS_ON));
	if (references.len)
		options_merge(&references, step->depends_on);
	change_set(annotations, DEPENDS_ON,
		   references.len ? arena_text(arena, buf_str(&references)) : step->depends_on);
	buf_free(&references);
}

static bool is_cluster_scoped(struct plan *plan, const struct table *definitions,
			      const struct step *step)
{
	const struct resource *resource = step->resource;
	const struct details *crd = definitions_find(plan, definitions, resource->kind);

	if (step->rules->scope)
		return step->rules->scope->scope == SCOPE_CLUSTER;
	if (crd)
		return crd->defines_cluster_scope;
	/* Pulumi goes by a namespace that is written, whatever the kind. */
	if (kind_is_built_in(resource->kind) || resource->namespace)
		return resource->is_cluster_scoped;

	bool guess = str_starts(str_of(resource->kind.name), "Cluster") &&
		     !same_text(resource->kind.name, "Cluster");

	plan_report(plan, (struct finding){
				  FINDING_UNKNOWN_SCOPE, SEVERITY_WARNING, .step = step,
				  .detail = guess ? "cluster-scoped" : "namespaced",
				  .text = "its CRD is not in the release, so its scope is unknown; "
					  "taking it as {detail}, and Pulumi fails if it is not" });
	return guess;
}

struct linker {
	struct plan *plan;
	struct table definitions;
	bool lacks_namespace;
};

static void add_reference(struct linker *linker, struct buf *list, struct step *step)
{
	struct plan *plan = linker->plan;
	const struct resource *resource = step->resource;
	const char *namespace = resource->namespace ? resource->namespace : plan->options.namespace;

	if (!*step_name(step) || strpbrk(step_name(step), ",/"))
		plan_report(plan,
			    (struct finding){ FINDING_CANNOT_LINK, SEVERITY_ERROR, .step = step,
					      .text = "depends-on cannot express its name, so "
						      "Pulumi would fail" });
	buf_printf(list, "%s%s/", list->len ? "," : "",
		   same_text(resource->kind.group, "core") ? "" : resource->kind.group);
	if (is_cluster_scoped(plan, &linker->definitions, step)) {
		/* Pulumi would know it only under that stray namespace. */
		step->drops_namespace = resource->namespace;
	} else {
		if (!namespace && !linker->lacks_namespace)
			plan_report(plan,
				    (struct finding){
					    FINDING_UNKNOWN_SCOPE, SEVERITY_WARNING, .step = step,
					    .text = "it names no namespace and --namespace is not "
						    "given; taking \"default\" for all such, and "
						    "Pulumi fails if that is not its own" });
		linker->lacks_namespace |= !namespace;
		buf_printf(list, "namespaces/%s/", namespace ? namespace : "default");
	}
	buf_printf(list, "%s/%s", resource->kind.name, step_name(step));
}

static uint64_t reference_key(struct kind kind, const char *name)
{
	return table_key(table_key(0, str_of(kind.name)), str_of(name));
}

/* In this engine's own output only the rules' waves remain, and linking by those would add cycles.
 */
static bool is_linked_already(const struct plan *plan)
{
	struct table targets = { 0 };
	bool linked = true;

	VEC_EACH(step, &plan->steps) {
		linked &= (*step)->role == ROLE_ORDINARY && !(*step)->weight;
		VEC_EACH(link, &(*step)->resource->links)
			if (link->type == LINK_DEPENDS_ON)
				*table_slot(&targets, reference_key(*link->kind, link->name)) = 0;
	}
	VEC_EACH(each, &plan->steps) {
		const struct resource *resource = (*each)->resource;

		linked &= resource_value(resource, DEPENDS_ON) ||
			  table_get(&targets, reference_key(resource->kind, resource->name)) !=
				  TABLE_NONE;
	}
	table_free(&targets);
	return linked;
}

static void link_waves(struct plan *plan)
{
	step_list steps = steps_in_order(plan, step_is_applied);
	struct linker linker = { .plan = plan, .definitions = definitions_index(plan) };
	struct buf list = { 0 };

	for (size_t i = 1, wave_start = 0; i < steps.len; i++) {
		struct step *step = steps.items[i];

		step->depends_on = steps.items[i - 1]->depends_on;
		if (!sync_position_compare(step->moment, steps.items[wave_start]->moment))
			continue;
		for (list.len = 0; wave_start < i; wave_start++)
			add_reference(&linker, &list, steps.items[wave_start]);
		step->depends_on = arena_text(&plan->arena, buf_str(&list));
		if (list.len > LONGEST_DEPENDS_ON)
			plan_report(plan,
				    (struct finding){
					    FINDING_CANNOT_LINK, SEVERITY_ERROR, .step = step,
					    .wave = LONGEST_DEPENDS_ON,
					    .text = "the wave before it takes over {wave} bytes to "
						    "list, which Kubernetes would refuse" });
	}
	buf_free(&list);
	table_free(&linker.definitions);
	free(steps.items);
}

static void order_release(struct plan *plan)
{
	static const release_pass passes[] = { correct_upgrade_only_task, correct_awaited_job,
					       correct_early_claim, correct_late_need, link_waves };

	if (is_linked_already(plan))
		return;
	ARRAY_EACH(pass, passes)
		(*pass)(plan);
}

static bool is_dropped_hook(const struct step *step)
{
	return step->role == ROLE_IDLE && step->form == OUTPUT_DROPPED &&
	       rules_hooks(step->rules) != HOOKS_DROP;
}

static bool is_permanent_helper(const struct step *step)
{
	return step->role == ROLE_HELPER && step_is_applied(step) &&
	       rules_hooks(step->rules) == HOOKS_AUTO;
}

static bool grants_cluster_wide(const struct step *step)
{
	return is_permanent_helper(step) && step_is(step, KIND_CLUSTER_ROLE_BINDING);
}

static bool is_other_helper(const struct step *step)
{
	return is_permanent_helper(step) && !grants_cluster_wide(step);
}

static void report_together(struct plan *plan, enum finding_id id,
			    bool (*wanted)(const struct step *), const char *text)
{
	step_list steps = steps_in_order(plan, wanted);
	struct finding finding = { id, SEVERITY_WARNING, .text = text };
	struct buf list = { 0 };
	size_t count = 0;

	VEC_EACH(step, &steps) {
		if (step_hides(*step, id) || count++ >= MOST_LISTED)
			continue;
		if (!list.len)
			finding.at = (*step)->resource->at;
		buf_printf(&list, "%s%s/%s", list.len ? ", " : "", (*step)->resource->kind.name,
			   (*step)->resource->name);
	}
	if (count > MOST_LISTED)
		buf_printf(&list, " and %zu more", count - MOST_LISTED);
	finding.detail = arena_text(&plan->arena, buf_str(&list));
	if (count)
		plan_report(plan, finding);
	buf_free(&list);
	free(steps.items);
}

static void report_lifecycle(struct plan *plan)
{
	report_together(
		plan, FINDING_DROPPED_HOOKS, is_dropped_hook,
		"Pulumi has no delete, rollback or test hooks, so these are dropped: {detail}");
	report_together(plan, FINDING_PERMANENT_HELPER, grants_cluster_wide,
			"these give cluster-wide rights for good, which Helm took back after the "
			"hooks: {detail}");
	report_together(
		plan, FINDING_PERMANENT_HELPER, is_other_helper,
		"these now stay for good, whereas Helm deleted them after the hooks: {detail}");
}

static const release_pass release_passes[] = {
	correct_large_weight, correct_twin,
	order_release,	      check_dropped_need,
	check_renamed_job,    check_same_weight_tasks,
	report_lifecycle,     NULL,
};

static const step_pass step_passes[] = { correct_not_a_string, NULL };

const struct engine engine_pulumi = {
	.name = "pulumi",
	.treat = treat,
	.release_passes = release_passes,
	.step_passes = step_passes,
	.annotate = annotate,
	.reach = REACH_EVERYTHING,
	.orders_everything = true,
};
