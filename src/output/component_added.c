#include "output/component_added.h"

#include "output/file_names.h"
#include "yaml/edit.h"

#define FROM_HELM "internal.config.kubernetes.io/helm-generated"

/* The build fills a Job's pod in from the original, so that no password is committed with it. */
static bool leave_pod_out(struct component *component, const struct step *copy,
			  const struct document *document, struct pieces *content)
{
	bool has_template = kind_equal(copy->resource->kind, KIND_JOB);
	const char *field_path = has_template ? "spec.template" : "spec";
	struct spool *spool = &component->release->spool;
	struct buf whole = { 0 }, emptied = { 0 };
	struct change change = { 0 };
	struct yaml_doc doc;

	change_set_json(has_template ? change_inside(&change, "spec") : &change,
			has_template ? "template" : "spec", "{}");

	bool ok = rewrite_parse(component->release, document, &whole, &doc, component->failure) &&
		  yaml_edit(&doc, &change, &emptied, component->failure);

	*content = (struct pieces){ { { spool_size(spool), emptied.len } } };
	ok = ok && spool_append(spool, buf_str(&emptied), component->failure);
	kustomization_begin_replacement(&component->replacements, copy->copy_of, field_path);
	kustomization_add_target(&component->replacements, copy, field_path);
	yaml_free(&doc);
	change_free(&change);
	buf_free(&whole);
	buf_free(&emptied);
	return ok;
}

bool component_add_resources(struct component *component, output_files *files)
{
	struct plan *plan = &component->release->plan;
	struct table taken = { 0 };
	bool ok = true;

	VEC_EACH(document, &component->release->documents) {
		if (!document->step_count || document->first_step < plan->input_count ||
		    document->is_dropped)
			continue;

		const struct step *step = plan->steps.items[document->first_step];
		struct output_file file = { file_name_for(step, &taken, &plan->arena),
					    rewrite_pieces(document) };

		if (step->copy_of)
			component->is_copied[step->copy_of->index] = true;
		if (step->copy_of && step->resource->is_task &&
		    kustomization_can_be_source(component, step->copy_of))
			ok = ok && leave_pod_out(component, step, document, &file.content);
		kustomization_add_reason(&component->resources, component, step);
		buf_printf(&component->resources, "  - %s\n", file.name);
		VEC_PUSH(files, file);
	}
	table_free(&taken);
	return ok;
}

/* A Job if there is one, since a gate has to find its own. NULL if nothing was added. */
static const struct step *leader_of_added(const struct component *component)
{
	const struct plan *plan = &component->release->plan;
	const struct step *leader = NULL;

	for (size_t i = 0; plan->steps.len > plan->input_count && i < plan->input_count; i++) {
		const struct step *step = plan->steps.items[i];

		if (step_is_dropped(step) || !kustomization_can_be_source(component, step))
			continue;
		if (step->place.is_held || component->is_copied[i])
			return step;
		leader = leader ? leader : step;
	}
	return leader;
}

/*
 * From Kustomize 5.8, `namespace:` passes over what has come from Helm, which it knows by an
 * annotation. What is added takes that from the chart, so that the two end in one namespace.
 */
void component_keep_added_with_chart(struct component *component)
{
	static const char field_path[] = "metadata.annotations.[" FROM_HELM "]";
	const struct plan *plan = &component->release->plan;
	const struct step *leader = leader_of_added(component);

	if (!leader)
		return;
	buf_puts(&component->patches, "  # What this folder adds gets a namespace as this does.\n");
	kustomization_begin_patch(&component->patches, leader,
				  ", annotationSelector: \"!" FROM_HELM "\"");
	buf_puts(&component->patches, PATCH_INDENT
		 "- {op: add, path: /metadata/annotations/internal.config.kubernetes.io~1"
		 "helm-generated, value: \"false\"}\n");
	kustomization_begin_replacement(&component->replacements, leader, field_path);
	for (size_t i = plan->input_count; i < plan->steps.len; i++)
		if (!step_is_dropped(plan->steps.items[i]))
			kustomization_add_target(&component->replacements, plan->steps.items[i],
						 field_path);
}
