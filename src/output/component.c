#include "output/component.h"

#include "base/escape.h"
#include "engines/changes.h"
#include "output/component_added.h"
#include "output/component_checks.h"
#include "output/file_names.h"
#include "output/json_patch.h"
#include "release/reader.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

#define HEAD                                                                                       \
	"# Written by \"hook2wave patches\". Run that again whenever the chart or its values "     \
	"change.\n"                                                                                \
	"apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"

#define KNOWN_HOOK "hook2wave/known-hook"
#define KNOWN_HOOK_POINTER "/metadata/annotations/hook2wave~1known-hook"
#define TEST_EVENTS "test,test-success,test-failure"

static void add_tests(struct json_patch patch, const struct component *component,
		      const struct step *step, struct yaml node, const struct change *change)
{
	static const char *const of_helm[] = { HELM_HOOK_WEIGHT, HELM_DELETE_POLICY };
	static const char *const of_argo[] = { ARGO_HOOK, ARGO_WAVE, ARGO_SYNC_OPTIONS,
					       ARGO_COMPARE_OPTIONS };
	const struct change *metadata = change_find(change, str_of("metadata"));
	const struct change *annotations =
		metadata ? change_find(metadata, str_of("annotations")) : NULL;

	json_patch_test_annotation(patch, node, HELM_HOOK);
	ARRAY_EACH(key, of_helm)
		if (resource_value(step->resource, HELM_HOOK))
			json_patch_test_annotation(patch, node, *key);
	ARRAY_EACH(key, of_argo)
		if (resource_value(step->resource, *key) ||
		    (annotations && change_find(annotations, str_of(*key))))
			json_patch_test_annotation(patch, node, *key);
	/* A copy of the Job, or a hash in its name, is right only for this very spec. */
	if (step->resource->is_task &&
	    (component->is_copied[step->index] || (step_new_name(step) && !step->place.is_hook)))
		json_patch_test(patch, str_of("/spec"), yaml_get(node, "spec"));
}

/* A copy of a role or a binding is right only for these very rights. */
static void add_tests_of_rights(struct component *component, const struct step *step,
				struct yaml node)
{
	static const char *const pointers[] = { "/rules", "/aggregationRule", "/subjects",
						"/roleRef/name" };
	static const char *const paths[] = { "rules", "aggregationRule", "subjects",
					     "roleRef.name" };

	buf_puts(&component->patches, "  # This has a copy in this folder.\n");
	kustomization_begin_patch(&component->patches, step, "");
	json_patch_test((struct json_patch){ &component->patches, PATCH_INDENT }, str_of("/kind"),
			yaml_get(node, "kind"));
	for (size_t i = 0; i < COUNT_OF(paths); i++)
		if (yaml_dig(node, paths[i]).doc)
			json_patch_test((struct json_patch){ &component->patches, PATCH_INDENT },
					str_of(pointers[i]), yaml_dig(node, paths[i]));
}

/* Any JSON patch makes strings of the annotations, which the next one can then test. */
static void make_annotations_strings(struct buf *out, const struct step *step)
{
	VEC_EACH(annotation, &step->resource->annotations) {
		if (!annotation->is_unquoted_number)
			continue;
		kustomization_begin_patch(out, step, "");
		buf_puts(out, PATCH_INDENT "- {op: test, path: /kind, value: ");
		escape_quoted(out, str_of(step->resource->kind.name));
		buf_puts(out, "}\n");
		return;
	}
}

static void add_patch(struct component *component, const struct step *step, struct yaml node,
		      const struct change *change)
{
	struct json_patch patch = { &component->patches, PATCH_INDENT };

	kustomization_add_reason(patch.out, component, step);
	make_annotations_strings(patch.out, step);
	kustomization_begin_patch(patch.out, step, "");
	add_tests(patch, component, step, node, change);
	if (step_is_dropped(step)) {
		kustomization_add_merge_patch(patch.out, step, PATCH_INDENT "$patch: delete\n");
		return;
	}
	json_patch_change(patch, node, change);
	if (!kustomization_can_be_source(component, step)) {
		kustomization_add_merge_patch(patch.out, step, "");
		return;
	}
	buf_puts(&component->replacements, "  - source: ");
	kustomization_add_selector(&component->replacements, step, emit_string, "");
	buf_puts(&component->replacements, "    targets: [{select: {kind: Nothing}}]\n");
}

/* The last patches fail on any hook that is left and lacks this mark. */
static void mark_if_known_hook(struct component *component, const struct step *step)
{
	const char *events = resource_value(step->resource, HELM_HOOK);

	if (!events || step->place.mode != OUTPUT_AS_IS ||
	    str_is_among(str_of(events), "test test-success test-failure"))
		return;
	component->has_known_hooks = true;
	buf_puts(&component->patches, "  # This hook stays as it is.\n");
	kustomization_begin_patch(&component->patches, step, "");
	buf_puts(&component->patches,
		 PATCH_INDENT "- {op: add, path: " KNOWN_HOOK_POINTER ", value: \"true\"}\n");
}

static void add_guard(struct component *component)
{
	buf_puts(&component->patches,
		 "  # Fails the build if the chart has gained a hook, which would run out of "
		 "order.\n"
		 "  - target: {annotationSelector: \"" HELM_HOOK "," HELM_HOOK
		 " notin (" TEST_EVENTS "),!" KNOWN_HOOK "\"}\n"
		 "    patch: |\n" PATCH_INDENT "- {op: test, path: \"/a new hook, so run hook2wave "
		 "patches again\", value: true}\n");
	if (component->has_known_hooks)
		buf_puts(&component->patches, "  - target: {annotationSelector: " KNOWN_HOOK
					      "}\n    patch: |\n" PATCH_INDENT
					      "- {op: remove, path: " KNOWN_HOOK_POINTER "}\n");
}

static bool add_step(struct component *component, const struct step *step)
{
	struct change change = { 0 };
	struct arena arena = { 0 };
	struct yaml node;

	if (!step_is_changed(step) && !component->is_copied[step->index])
		return true;
	if (!step_reader_read(&component->reader, step, &node, component->failure))
		return false;
	if (component->is_copied[step->index] && !step->resource->is_task)
		add_tests_of_rights(component, step, node);
	if (!step_is_dropped(step))
		step_changes(component->release->plan.options.engine, step, &change, &arena);
	if (step_is_dropped(step) || change_fate(node, &change) != FATE_KEPT)
		add_patch(component, step, node, &change);
	change_free(&change);
	arena_free(&arena);
	return true;
}

static bool add_kustomization(struct component *component, const char *replaced,
			      output_files *files)
{
	struct spool *spool = &component->release->spool;
	struct buf text = { 0 };

	buf_puts(&text, HEAD);
	if (component->resources.len)
		buf_printf(&text, "resources:\n%s", buf_text(&component->resources));
	buf_printf(&text, "patches:\n%s", buf_text(&component->patches));
	if (component->replacements.len)
		buf_printf(&text,
			   "# Unlike a patch, each of these fails the build if its resource is "
			   "gone.\nreplacements:\n%s",
			   buf_text(&component->replacements));
	VEC_PUSH(files, (struct output_file){ KUSTOMIZATION_NAME,
					      { { { spool_size(spool), text.len } } } });

	bool ok = (!replaced || component_check_replacement(replaced, buf_str(&text),
							    &component->release->plan.arena,
							    component->failure)) &&
		  spool_append(spool, buf_str(&text), component->failure);

	buf_free(&text);
	return ok;
}

bool component_list_files(struct release *release, const char *const *reasons, const char *replaced,
			  output_files *files, struct failure *failure)
{
	const struct plan *plan = &release->plan;
	struct component component = { release,
				       reasons,
				       failure,
				       { .release = release },
				       .is_copied = mem_alloc(plan->steps.len, sizeof(bool)) };

	EACH_IN(step, &plan->steps)
		if (*step->resource->kind.group)
			table_add(&component.other_groups,
				  object_key((struct kind){ "", step->resource->kind.name },
					     step->resource->name));

	bool ok = component_add_resources(&component, files);

	for (size_t i = 0; ok && i < plan->input_count; i++) {
		ok = add_step(&component, plan->steps.items[i]);
		mark_if_known_hook(&component, plan->steps.items[i]);
	}
	component_keep_added_with_chart(&component);
	add_guard(&component);
	ok = ok && add_kustomization(&component, replaced, files);
	table_free(&component.other_groups);
	step_reader_free(&component.reader);
	free(component.is_copied);
	buf_free(&component.resources);
	buf_free(&component.patches);
	buf_free(&component.replacements);
	return ok;
}
